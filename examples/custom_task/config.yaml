tasks:
  - {name: "heaviest:Heaviest", items: 8}
splits:
  train: {rows: 40, lengths: [2k, 4k]}
  test: {rows: 10, lengths: [4k], reserve: 32}
