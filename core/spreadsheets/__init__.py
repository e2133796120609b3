"""Reading and writing spreadsheets as rows of cells. No Django and no database."""
