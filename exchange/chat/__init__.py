"""Game chat: finding dice and tags in what is pasted, and writing messages that are safe to post."""
