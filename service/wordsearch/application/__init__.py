"""What joins the parts: transactions, the one work pool, the one cache."""
