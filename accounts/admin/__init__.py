# Importing these registers their pages.
from accounts.admin import addresses, invitations, staff, tokens, users  # noqa: F401
