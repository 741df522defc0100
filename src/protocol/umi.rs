//! The messages of UMI, the bot protocol.
