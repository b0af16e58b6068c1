# Importing these registers their pages.
from accounts.admin import addresses, groups, invitations, log, tokens, users  # noqa: F401
