# English. The labels and formats that answers are written and read in.
locale:
  answer_label: Answer
  not_stated: not stated
  months: [January, February, March, April, May, June, July, August, September, October, November, December]
  weekdays: [Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday]
  date_format: '{day} {month} {year}'
  thousands_separator: ','
  articles: [the, a, an]
