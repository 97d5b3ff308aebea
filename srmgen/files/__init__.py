"""Reading the tables that people save, and writing files without losing any."""
