"""Signing up and in: allauth's forms and adapter, passwords, invitations and sessions."""
