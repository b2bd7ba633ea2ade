tasks: ["largest_figure:LargestFigure"]
splits:
  train: {rows: 60, lengths: [4k, 8k]}
  test: {rows: 12, lengths: [8k], reserve: 32}
