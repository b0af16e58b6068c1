"""The site's own pages, its announcement, and what it tells crawlers."""
