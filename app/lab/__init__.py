"""The Lab's questions, cut into chunks that background processes can answer."""
