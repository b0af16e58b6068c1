from accounts.models.mail import Mail
from accounts.models.notices import Notice
from accounts.models.users import Block, Follow, Invitation, Token, User, in_a_week

__all__ = ["Block", "Follow", "Invitation", "Mail", "Notice", "Token", "User", "in_a_week"]
