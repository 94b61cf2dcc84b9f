-- A dump of a record book of version 1. Every later release must open it.
PRAGMA application_id = 1886996594;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    achievement TEXT NOT NULL CHECK (achievement IN ('victory', 'perfect')),
    date TEXT NOT NULL,
    log_number INTEGER,
    game TEXT,
    game_digest TEXT,
    seat INTEGER,
    names TEXT,
    UNIQUE (log_number, achievement, date),
    UNIQUE (game_digest, seat),
    CHECK ((log_number IS NULL) != (game IS NULL))
);
INSERT INTO "entries" VALUES(1,'perfect','2010-05-01',NULL,'{
  "format": "pyhearts-game",
  "version": 1,
  "rules": {
    "players": 4,
    "removed": null,
    "pass_cycle": [0],
    "pass_count": 3,
    "opening": "lowest_club",
    "points_on_first_trick": false,
    "must_break_hearts": true,
    "queen_breaks_hearts": false,
    "hearts_instead_of_queen": false,
    "card_points": {"2H": 1, "3H": 1, "4H": 1, "5H": 1, "6H": 1, "7H": 1, "8H": 1, "9H": 1, "TH": 1, "JH": 1, "QH": 1, "KH": 1, "AH": 1, "QS": 13},
    "no_tricks_bonus": 0,
    "moon": "add",
    "sun": false,
    "target": 26,
    "reset_on_target": null,
    "ties": "share",
    "max_hands": null
  },
  "seed": null,
  "start": {
    "hand_index": 0,
    "totals": [0, 0, 0, 0],
    "sheet": []
  },
  "hands": [
    {
      "deal": [
        ["2C", "3C", "4C", "5C", "6C", "7C", "8C", "9C", "TC", "JC", "QC", "KC", "AC"],
        ["2D", "3D", "4D", "5D", "6D", "7D", "8D", "9D", "TD", "JD", "QD", "KD", "AD"],
        ["2H", "3H", "4H", "5H", "6H", "7H", "8H", "9H", "TH", "JH", "QH", "KH", "AH"],
        ["2S", "3S", "4S", "5S", "6S", "7S", "8S", "9S", "TS", "JS", "QS", "KS", "AS"]
      ],
      "tricks": [
        ["2C", "AD", "8H", "2S"],
        ["7C", "TD", "TH", "9S"],
        ["8C", "9D", "7H", "KS"],
        ["6C", "QD", "4H", "7S"],
        ["5C", "3D", "9H", "AS"],
        ["9C", "7D", "3H", "4S"],
        ["AC", "JD", "6H", "8S"],
        ["QC", "2D", "JH", "TS"],
        ["TC", "KD", "5H", "QS"],
        ["KC", "8D", "KH", "3S"],
        ["JC", "4D", "2H", "JS"],
        ["4C", "5D", "AH", "6S"],
        ["3C", "6D", "QH", "5S"]
      ]
    }
  ],
  "quit": false
}
','1cb2219932b3212c6e5ed1ac34fe8702ff6eae743f8f7a553623f09ac92634bf',0,'["Ann", "Bo", "\u5343\u4ee3", "Di"]');
INSERT INTO "entries" VALUES(2,'victory','2003-11-24',7,NULL,NULL,NULL,NULL);
COMMIT;
