//! Runs bots on the same boards.
