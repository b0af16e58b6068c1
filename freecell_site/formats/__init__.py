"""Where the site writes dates and numbers otherwise than Django would."""
