"""Reading and writing CSV and xlsx files as rows of cells. No Django and no database."""
