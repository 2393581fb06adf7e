"""What is addressed to someone, across campaigns, and what they missed while away."""
