"""What the editor shows, written for someone who has read nothing."""
