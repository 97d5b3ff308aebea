"""srmgen."""
