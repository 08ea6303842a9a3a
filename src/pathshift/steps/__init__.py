"""What runs inside the jobs that `workflow` plans: from their files to the library, and back."""
