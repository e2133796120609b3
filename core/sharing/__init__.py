"""What a page sends to a chat: a short text, and a picture."""
