"""The server around the site: Daphne, the queue of pages, proxies and static files."""
