"""Reading a matrix that a person has worked on, so that writing it again keeps their work."""
