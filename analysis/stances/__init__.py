"""Groups the opinions on one subject into the stances that people take."""
