"""The gettext catalogues, and the tools that keep them. docs/translating.md says how."""
