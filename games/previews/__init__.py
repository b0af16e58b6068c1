"""What a chat shows for a link: its tags, and a picture."""
