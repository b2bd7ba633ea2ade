intro:
  - >-
    Named events are mentioned out of order, some dated only by reference to another. Go by when they really
    happened, not by what was planned. "Last Tuesday" means the most recent Tuesday before the day of writing.
  - >-
    You will have to work out when certain named events took place. Planned dates do not count, corrections do,
    and "last Friday" or the like is the latest such day before the date of the remark.
  - >-
    The dates of named events are scattered about, often as offsets from other events. Ignore abandoned plans,
    apply corrections, and read "last Monday" as the nearest Monday before the message was written.
  - >-
    Piece together a timeline of the named events. A corrected date replaces the first report, a mere plan
    tells you nothing, and "last" with a weekday points to the closest earlier day of that name.
events: [
  inspection, hearing, ceremony, rehearsal, briefing, seminar, reception, auction, vote, interview, lecture, visit,
  banquet, signing, debate, demonstration, unveiling, conference, symposium, summit, reunion, retreat, excursion,
  screening, recital, parade, luncheon, ballot, roundtable, walkthrough, tasting, gala, fair, forum, assembly,
  audition, consultation, presentation, premiere, orientation, picnic, regatta, concert, festival, tournament,
  workshop, dinner, launch, raffle, pageant, matinee, congress, outing, drill, election, breakfast]
weekday: [Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday]
say_on:
  - '{{ item }} took place on {{ date }}.'
  - 'It was on {{ date }} that {{ item }} was held.'
  - 'The log has {{ item }} happening on {{ date }}.'
  - 'Those who attended {{ item }} did so on {{ date }}.'
  - '{{ item }} went ahead on {{ date }}.'
  - 'The day of {{ item }} was {{ date }}.'
  - 'The records date {{ item }} to {{ date }}.'
  - 'On {{ date }}, people gathered for {{ item }}.'
say_after:
  - '{{ item }} took place {{ number }} days after {{ other }}.'
  - '{{ other }} was held {{ number }} days before {{ item }}.'
  - '{{ item }} followed {{ other }} by exactly {{ number }} days.'
  - '{{ other }} preceded {{ item }} by exactly {{ number }} days.'
  - 'First came {{ other }}, and {{ number }} days later came {{ item }}.'
  - 'By the day of {{ item }}, it had been {{ number }} days since {{ other }}.'
  - 'Count {{ number }} days on from {{ other }} and you have the day of {{ item }}.'
  - 'Go back {{ number }} days from {{ item }} and you reach the day of {{ other }}.'
say_last:
  - 'A message written on {{ today }}, {{ date }} says that {{ item }} was held "last {{ weekday }}".'
  - 'On {{ today }}, {{ date }}, someone remarked that {{ item }} had happened "last {{ weekday }}".'
  - 'A diary entry for {{ today }}, {{ date }} speaks of attending {{ item }} "last {{ weekday }}".'
  - 'In a note dated {{ today }}, {{ date }}, {{ item }} is said to have been "last {{ weekday }}".'
  - 'An email sent on {{ today }}, {{ date }} refers to {{ item }} as having been "last {{ weekday }}".'
  - 'Writing on {{ today }}, {{ date }}, one guest recalls {{ item }} of "last {{ weekday }}".'
  - 'A card posted on {{ today }}, {{ date }} mentions that {{ item }} was "last {{ weekday }}".'
  - 'Minutes taken on {{ today }}, {{ date }} put {{ item }} at "last {{ weekday }}".'
say_correct:
  - 'The date first reported for {{ item }} was wrong; it really happened on {{ date }}.'
  - 'A correction puts {{ item }} on {{ date }}, whatever is said elsewhere.'
  - 'The true date of {{ item }}, misreported at first, is {{ date }}.'
  - 'After checking, the date of {{ item }} has been corrected to {{ date }}.'
  - 'Despite other reports, {{ item }} is now known to have been on {{ date }}.'
  - 'An erratum gives {{ date }} as the real day of {{ item }}.'
  - 'The day first logged for {{ item }} was a slip, and should read {{ date }}.'
  - 'It has been established that {{ item }} in fact fell on {{ date }}.'
say_planned:
  - '{{ item }} had once been pencilled in for {{ date }}.'
  - 'An early plan, later revised, had {{ item }} on {{ date }}.'
  - 'At one stage there was talk of holding {{ item }} on {{ date }}.'
  - 'A draft calendar suggested {{ date }} for {{ item }}.'
  - 'The organisers had hoped, in vain, to hold {{ item }} on {{ date }}.'
  - 'A booking for {{ item }} on {{ date }} was made and then given up.'
  - '{{ item }} was meant for {{ date }} until the plan changed.'
  - 'One abandoned idea was to stage {{ item }} on {{ date }}.'
ask_date:
  - 'On what date did {{ item }} take place?'
  - 'Work out the day on which {{ item }} was held.'
  - 'When exactly did {{ item }} happen?'
  - 'What is the true date of {{ item }}?'
  - 'Which day did {{ item }} really fall on?'
  - 'Give the actual date of {{ item }}.'
  - 'Going by all the clues, when was {{ item }}?'
  - 'What date should go in the records for {{ item }}?'
ask_days:
  - 'How many days after {{ other }} did {{ item }} take place?'
  - 'By how many days did {{ item }} follow {{ other }}?'
  - 'Counting from {{ other }}, how many days later was {{ item }}?'
  - 'How many days before {{ item }} was {{ other }} held?'
  - 'How many days passed from {{ other }} to {{ item }}?'
  - 'What is the gap in days between {{ other }} and, later on, {{ item }}?'
  - 'By how many days did {{ other }} precede {{ item }}?'
  - 'After {{ other }}, how many days went by until {{ item }}?'
ask_order:
  - 'Put these events in the order they happened, earliest first: {{ items }}.'
  - 'Sort the following from earliest to latest: {{ items }}.'
  - 'Starting with the earliest, in what order did these take place: {{ items }}?'
  - 'Arrange these by their true dates, oldest first: {{ items }}.'
  - 'List these as they really fell in time, first to last: {{ items }}.'
  - 'Give the true order of these events, from the first to happen: {{ items }}.'
  - 'Rank the following by date, with the earliest at the front: {{ items }}.'
  - 'In which order, from earliest to latest, were these held: {{ items }}?'
form_date: 'End with a line "Answer: <day> <month> <year>".'
form_number: 'End with a line "Answer: <number>".'
form_sequence: 'End with a line "Answer: <event>; <event>; ...".'
note_dates: 'Taken together, these give the dates: {{ dates }}.'
note_stated: 'So {{ item }} was on {{ date }}.'
note_last: 'The last {{ weekday }} before {{ day }} was {{ number }} days earlier, so {{ item }} was on {{ date }}.'
note_plus: '{{ day }} plus {{ number }} days is {{ date }}, the day of {{ item }}.'
note_minus: '{{ day }} minus {{ number }} days is {{ date }}, the day of {{ item }}.'
note_between: 'The number of days from {{ day }} to {{ date }} is {{ number }}.'

# Answers in prose and in JSON. docs/answers.md explains these groups.
answer_to_date: ['{{ item }} took place on {{ answer }}.', 'The date of {{ item }} was {{ answer }}.']
answer_to_days: ['{{ item }} took place {{ answer }} days after {{ other }}.', 'There are {{ answer }} days from {{ other }} to {{ item }}.']
answer_to_order: ['From earliest to latest, they are {{ answer }}.', 'They happened in this order: {{ answer }}.']
why_date: ['To date {{ item }}:', 'For {{ item }}:']
