"""Just my character: a fight against someone who does not use Duelbook."""
