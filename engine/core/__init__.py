"""What every system shares: dice, requests, state, turns and the drivers."""
