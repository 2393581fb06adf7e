"""The page on which a GM connects a campaign to Discord."""
