"""What any site needs. It knows nothing of FreeCell, and imports no other app."""
