"""The only code that writes game state or history. All of it goes through `ledger.writing`."""
