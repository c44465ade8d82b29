"""Games on disk. Everything is kept twice, under checksums, so damage to one file loses nothing.

- Two *state files* hold the latest `Checkpoint`: the game in play, the history's summary, and the
  newest games. Replacing them commits a save. Start-up reads them, and no game.
- Two *game files*, in SQLite, hold the ended games. A game is filed after its save, by its id, so
  filing it twice is harmless and a power cut only delays it.

A query goes to one game file, and to the other if that fails. There is one repair: a new file is
written from every sound row in every file at hand. The file that it replaces is renamed, never
deleted. Backups, exports and a rebuilt summary read those same rows, through `contents`.
"""
