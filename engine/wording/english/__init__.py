"""Every sentence of advice. They only word what the solver has worked out."""
