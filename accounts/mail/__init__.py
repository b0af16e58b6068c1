"""Players' email addresses, and the mail that is sent to them."""
