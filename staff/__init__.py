"""The admin's first page, and the records that it is drawn from."""
