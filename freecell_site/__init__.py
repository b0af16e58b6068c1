"""The project: settings, routes, the ASGI application and the `freecell` command."""
