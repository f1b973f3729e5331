"""All that differs between Linux, Windows and macOS. No other module asks which system it runs on."""
