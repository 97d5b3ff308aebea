"""The banks that ship with srmgen."""
