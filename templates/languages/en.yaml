# English: the labels, the rules for finding terms, and the wording of the tasks on real text.
# docs/languages.md explains the keys. The wording that all tasks share is in tasks/common.yaml.
locale:
  answer_label: Answer
  not_stated: not stated
  none: none
  months: [January, February, March, April, May, June, July, August, September, October, November, December]
  weekdays: [Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday]
  date_format: '{day} {month} {year}'
  thousands_separator: ','
  articles: [the, a, an]

reading:
  recognised_by: ' (?:the|and|of|is|you) '
  function_words: >-
    a about above after again against all almost already also although always am among an and another any anything are
    around as at be because been before being below between both but by can cannot could did do does during each either
    else enough even ever every everything for from had has have he her here hers him his how however i if in indeed
    instead into is it its itself just least less like many may maybe me meanwhile might more moreover most much must my
    neither never nevertheless no nor not nothing now of off often on once one only or other others otherwise our out
    over own perhaps quite rather really same several shall she should since so some something sometimes still such than
    that the their them then there therefore these they this those though through thus to together too toward towards
    under unless until up upon us very was we well were what whatever when where whereas whether which while who whom
    whose why will with within without would yes yet you your yeah okay um uh mm mr mrs ms dr st enlarge caption
  vague_openers: he she it they his her its their this that these those such both there here however but and yet so also then thus
  general_nouns: >-
    amount answer approach area aspect basis beginning case chance change choice company context couple course detail
    difference different effect example extent fact first future general group idea impact important information
    issue kind last level little matter middle minute moment need next number option order part people person place point possibility problem process
    purpose question reason rest result right second sense side situation sort start stuff term thing third time type
    value view whole work
  not_a_subject: '(?:ian|ese|ish|ic|can|ean|man|ern|ch|al|ist|s)$|^(?:North|South|East|West|Central|Greek|Latin|Arab|Soviet|Old|New|Great|Earth|God|State|Government|Church|King|President|Union|Empire)$'
  clauses:
    section: '(?i:(?:sub-? ?){0,2}(?:sections?|articles?|clauses?|paragraphs?|chapters?)|sec\.|art\.)|§§?'
    joiner: '(?i:and/or|and|or)|&'
    through: '(?i:through|to)'
    law_after: '(?i:,? (?:of|under) (?!this|these)(?:\S+ ){0,7}?(?:act|code|regulations?|directive|convention|statutes?|rules|treaty|gdpr)\b| et\.? seq| U\.S\.C\.| C\.F\.R\.)'
    law_before: 'U\.? ?S\.? ?C\.?|C\.? ?F\.? ?R\.?|Code|Act'
    elsewhere_after: '(?i:,? (?:(?:part|title) (?-i:[IVX\d]+)\b|of (?:this (?=exhibit|schedule|annex|appendix)|(?!this |these )(?:\w+ ){0,2}?(?-i:\p{Lu}))|there(?:of|in|to)|(?:in|to|under) (?:the )?(?:\S+ ){0,3}(?:exhibit|schedule|annex|appendix)))'
    elsewhere_before: '(?i:exhibit|schedule|annex|appendix) \S{1,4}|(?:\b(?i:their|its)|\w[''’]s)(?: respective| own)?'
    see: '(?i:see(?: also)?|refer to|(?:described|explained|discussed|documented|detailed|defined|specified) (?:in|under))(?: the section)?'
    this: '(?i:this|these)'
    end_of_body: '(?i:in witness whereof)|(?m:^[ #*]*(?i:exhibit|schedule|annex|appendix) (?:[A-Z]|\d{1,2}|[IVX]+)[ *]*$)'
    means: '(?:shall )?means?\b|(?:shall )?refers? to\b|(?:is|shall be) defined as\b|[-–—] (?=\p{Lu})'
    means_elsewhere: '(?:has|have|shall have) the (?:\w+ )?meanings?\b'
    before_term: '(?i:the terms?|the|an?)'
    term_endings: 's|es'
    number: '(?i:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|million|billion)\b'
    period: '(?i:(?:{number}(?:[ -](?:and )?{number})*(?: ?\(\d+\))?|\d+(?:[.,]\d+)?)[ -](?:(?:business|calendar|working|consecutive|full) ){0,2}(?:minute|hour|day|week|month|year)s?\b)'
    amount: '(?:US ?\$|[$€£]|USD|EUR|GBP) ?(?=\d[\d.,]*\d|\d [mb]illion)\d+(?:,\d{3})*(?:\.\d+)?(?: (?:million|billion))?(?![\w]|[.,]\d)'
    percentage: '(?i:{number}(?:[ -]{number})* per ?cent) ?\(\d+(?:\.\d+)? ?%\)|\d+(?:\.\d+)? ?(?:%|(?i:per ?cent\b))'
    unclear_value: >-
      (?i)[$€£¥%]|\b(?:USD|EUR|GBP|NIS|cents?|anniversary|half|thirds?(?![ -]part))\b|\b(?:per ?cent|dollars?|euros?|pounds?)\b(?! ?\(?{value})|(?:\d\)?|{number}|\b(?:an?|first|second|third|\w{2,}th|\d+(?:st|nd|rd|th)\)?))[ -](?:[a-z]+[ -]){0,4}(?:minute|hour|day|week|month|quarter|year)s?\b|(?:\d\)?|{number})(?: (?:to|or|and) |[-–/] ?){value}
    time_words: '(?i)minute|hour|da(?:y|ily|te)|week|month|quarter|year|annu|period|\bterm\b|time|prompt|immediate|perpetu|permanent|irrevoc|forever|indefinite|duration|until|long as|surviv|expir'

intro:
  - 'Read the documents below. What you are asked about them follows at the end.'
  - 'Below is a set of numbered documents. Use only what they say.'
  - 'I have pasted some documents here, and I need answers that come from their text.'
  - 'Look through these documents, then answer from them alone.'
  - 'Here are some documents from my collection. Please read them before you answer.'

# How to answer.
give_number: 'Give the number in the document''s header.'
give_numbers: 'Give the numbers in the documents'' headers, separated by semicolons, or "{{ nothing }}".'
give_count: 'Give the count in digits.'
give_words: 'Give only what is missing.'
give_sentence: 'Quote it exactly.'
give_in_order: 'Separate them with semicolons.'
give_speaker: 'Give the speaker''s name as the transcript labels it.'
give_speakers: 'Give each name once, as the transcript labels it, separated by semicolons.'
give_lines: 'Quote each exactly, on a line of its own that starts with "- ".'
give_letters: 'Give one letter for each gap, in the order of the gaps, separated by semicolons.'
give_bullets: 'Copy each sentence whole and word for word, as a bullet that starts with "- " and ends with the document''s number in square brackets. Leave out titles, and add nothing to the bullets.'
give_summary: 'Reply with the summary alone, in the language of that document.'
rule_exact: 'Match only these exact words, spelt and capitalised the same way.'
rule_parts: 'Documents with the same title are consecutive parts of one transcript. Count a word in any letter case, but only in exactly this form.'
rule_revisions: 'The date in a header is that revision''s date. Ignore differences in links, spacing, punctuation and numbering.'

# quote
ask_blank:
  - 'One of the documents has this sentence: "{{ text }}" What fills the blank?'
  - 'Complete this sentence as the documents have it: "{{ text }}" What was left out?'
  - 'I copied this sentence with a piece missing: "{{ text }}" What does the original say there?'
  - 'Find this sentence and restore its blank: "{{ text }}" What belongs there?'
ask_source:
  - 'Which document contains this sentence? "{{ text }}"'
  - 'I need to cite this sentence: "{{ text }}" Which document is it from?'
  - 'Where does the following sentence come from? "{{ text }}"'
ask_following:
  - 'Count the uses of "{{ term }}" from the start of the first document. Which sentence comes right after the sentence with use number {{ number }}?'
  - 'Reading all the documents in order, find occurrence number {{ number }} of "{{ term }}". What is the sentence after the one that it is in?'
  - 'Go to mention number {{ number }} of "{{ term }}", counting through the documents from the top. What does the next sentence say?'
ask_chain:
  - 'Find the name that fills the blank in this sentence: "{{ text }}" Exactly one other document uses that name. Go to it.'
  - 'A name is missing from this sentence: "{{ text }}" Restore it, then move to the only other document in which that name appears.'
  - 'Work out which name belongs in this sentence: "{{ text }}" Then find the one other document that has the same name.'
hop: 'There, take the name that comes right after "{{ text }}", and go to the only other document that uses it.'
chain_end: 'Which document have you reached?'
note_blank: 'The blank is "{{ term }}".'
note_use: 'This is use {{ number }}.'
note_leads: 'This document also has "{{ term }}".'

# mentions
ask_which:
  - 'Which documents mention "{{ term }}"?'
  - 'List every document in which "{{ term }}" appears.'
  - 'I am looking for all references to "{{ term }}". Which documents have one?'
  - 'In which of the documents does "{{ term }}" come up?'
ask_both:
  - 'Which documents mention both "{{ term }}" and "{{ other }}"?'
  - 'List the documents in which "{{ term }}" and "{{ other }}" both appear.'
  - 'Which of the documents refer to "{{ term }}" as well as to "{{ other }}"?'
ask_without:
  - 'Which documents mention "{{ term }}" but not "{{ other }}"?'
  - 'List the documents that have "{{ term }}" and never use "{{ other }}".'
  - 'Leaving out any that mention "{{ other }}", which documents mention "{{ term }}"?'
ask_count:
  - 'How many of the documents mention "{{ term }}"?'
  - 'Count the documents in which "{{ term }}" appears at least once.'
  - 'In how many different documents does "{{ term }}" come up?'
ask_earliest:
  - 'Going by the dates in the headers, which is the earliest document to mention "{{ term }}"?'
  - 'Of the documents that mention "{{ term }}", which has the oldest date in its header?'
ask_latest:
  - 'Going by the dates in the headers, which is the latest document to mention "{{ term }}"?'
  - 'Of the documents that mention "{{ term }}", which has the most recent date in its header?'
ask_order:
  - 'Put these in the order in which they first appear, reading the documents from the top: {{ terms }}.'
  - 'Reading from the first document to the last, in what order do you first meet the following? {{ terms }}.'
  - 'Sort the following by where each is first mentioned, from the start of the text to its end: {{ terms }}.'
note_mentions: 'It mentions "{{ term }}".'
note_first_mention: 'This is the first mention of "{{ term }}".'
note_dated: 'Its date is {{ date }}.'
note_no_other: 'No other document mentions "{{ term }}".'
note_absent: 'No document mentions "{{ term }}".'

# digest
ask_facts:
  - 'Compile what the documents state about "{{ term }}" by quoting every sentence that names it.'
  - 'Put together a briefing on "{{ term }}" that consists of all the sentences that name it, quoted in full.'
  - 'What do the documents say about "{{ term }}"? Quote each sentence in which it is named.'
ask_lead:
  - 'The opening summary of the document "{{ title }}" has been removed. Write it from the rest of that document, in about {{ number }} words.'
  - 'Write an abstract of about {{ number }} words for the document titled "{{ title }}".'
  - 'In about {{ number }} words, write the summary that the document "{{ title }}" lacks.'

# speakers
ask_first_speaker:
  - 'In the transcript "{{ title }}", as shown, who is the first to say "{{ term }}"?'
  - 'Who first uses the word "{{ term }}" in what is shown of the transcript "{{ title }}"?'
ask_last_speaker:
  - 'In the transcript "{{ title }}", as shown, who is the last to say "{{ term }}"?'
  - 'Who last uses the word "{{ term }}" in what is shown of the transcript "{{ title }}"?'
ask_top_speaker:
  - 'In the transcript "{{ title }}", as shown, who says "{{ term }}" in the greatest number of turns?'
  - 'Who has the most turns with the word "{{ term }}" in what is shown of the transcript "{{ title }}"?'
ask_all_speakers:
  - 'In the transcript "{{ title }}", as shown, who says "{{ term }}"? Name everyone, in the order in which they first say it.'
  - 'List all who use the word "{{ term }}" in what is shown of the transcript "{{ title }}", ordered by their first use of it.'
ask_next_speaker:
  - 'In the transcript "{{ title }}", someone says: "{{ text }}" After that turn, who is the next to speak eight words or more in one turn?'
  - 'Find this remark in the transcript "{{ title }}": "{{ text }}" Whose is the first later turn that has at least eight words?'
ask_last_turn:
  - 'In the transcript "{{ title }}", as shown, what does "{{ speaker }}" say in their last turn that has the word "{{ term }}"? Give the whole turn, without its label.'
  - 'Of the turns by "{{ speaker }}" in what is shown of the transcript "{{ title }}", take the last that has the word "{{ term }}". What is its full text, without its label?'
note_says: '{{ speaker }} says "{{ term }}".'
note_next: 'The first turn of eight words or more after the remark is by {{ speaker }}.'

# versions
ask_first_revision:
  - 'Among the revisions shown under the title "{{ title }}", which is the earliest to have this exact sentence? "{{ text }}"'
  - 'This sentence stands in some of the revisions titled "{{ title }}": "{{ text }}" Among the revisions shown, which is the oldest that has it word for word?'
ask_last_revision:
  - 'Among the revisions shown under the title "{{ title }}", which is the latest to have this exact sentence? "{{ text }}"'
  - 'This sentence stands in some of the revisions titled "{{ title }}": "{{ text }}" Among the revisions shown, which is the newest that has it word for word?'
ask_in_force:
  - 'Among the revisions shown under the title "{{ title }}", take the one in force on {{ date }}. How does it complete this sentence? "{{ text }}"'
  - 'Going by the revisions shown under the title "{{ title }}", which wording filled this blank on {{ date }}? "{{ text }}"'
ask_changed:
  - 'Among the revisions shown under the title "{{ title }}", which changed the words of the section "{{ heading }}"? Compare each with the one before it by date.'
  - 'Take the revisions shown under the title "{{ title }}" in order of date. In which of them is the section "{{ heading }}" worded differently from the revision just before?'
ask_added:
  - 'Among the revisions shown under the title "{{ title }}", compare the section "{{ heading }}" in those dated {{ date }} and {{ other }}. Which sentences of the later one are new or reworded?'
  - 'Among the revisions shown under the title "{{ title }}", which sentences does the section "{{ heading }}" have in the one dated {{ other }} that it does not have, word for word, in the one dated {{ date }}?'
ask_removed:
  - 'Among the revisions shown under the title "{{ title }}", compare the section "{{ heading }}" in those dated {{ date }} and {{ other }}. Which sentences of the earlier one were removed or reworded?'
  - 'Among the revisions shown under the title "{{ title }}", which sentences does the section "{{ heading }}" have in the one dated {{ date }} that it no longer has, word for word, in the one dated {{ other }}?'
ask_majority:
  - "The copies of \"{{ title }}\" disagree in places. What do most of them have in each of these blanks?\n{{ text }}\nAnswer in the order of the blanks."
  - "Restore these passages of \"{{ title }}\" by majority among its copies:\n{{ text }}\nGive the word or figure for each blank, in order."
ask_differences:
  - 'Compare copy {{ number }} of "{{ title }}" with the other copies. Which words and figures does it have in places where most copies have something else?'
  - 'Where does copy {{ number }} of "{{ title }}" disagree with the majority of the copies? List the words and figures that it has in those places.'
copy_title: '{{ title }}, copy {{ number }}'
note_wording: 'In the revision of {{ date }}, the wording is "{{ text }}".'
note_in_force: 'The revision in force on {{ date }} is that of {{ other }}.'
note_compare: 'Compare the section in the revision of {{ date }}.'
note_copy: 'This copy has "{{ term }}".'

# reconstruction
ask_passages:
  - "Passages were cut out of the documents, leaving numbered gaps. Choose the one that belongs in each of these gaps.\n{{ text }}\nOnly one fits each gap."
  - "Each of these gaps in the documents lost a stretch of text. Which lettered option was there?\n{{ text }}\nThe other options come from elsewhere."
  - "Put the missing text back. For each gap below, pick the option that the original had.\n{{ text }}\nRead around each gap before you choose."
ask_headings:
  - "Headings were cut out of the documents, leaving numbered gaps. Choose the one that belongs in each of these gaps.\n{{ text }}\nOnly one fits each gap."
  - "Each of these gaps in the documents lost the heading of the text that follows it. Which lettered option was there?\n{{ text }}\nThe other options come from elsewhere."
gap: '[Gap {{ number }}]'
note_gap: 'Option {{ letter }} fits here: "{{ text }}"'

# table_qa. In its questions, `text` is one condition, or two that are joined by `where_both`.
where_equal: '"{{ column }}" is "{{ term }}"'
where_at_least: '"{{ column }}" is at least {{ bound }}'
where_at_most: '"{{ column }}" is at most {{ bound }}'
where_from: '"{{ column }}" is on or after {{ bound }}'
where_until: '"{{ column }}" is on or before {{ bound }}'
where_both: '{{ text }} and {{ other }}'
ask_cell:
  - 'In the table "{{ title }}", find the row in which {{ text }}. What is its "{{ column }}"?'
  - 'The table "{{ title }}" has one row where {{ text }}. What does that row have under "{{ column }}"?'
  - 'I need the "{{ column }}" of the row in "{{ title }}" for which {{ text }}. Please look it up.'
ask_matching_rows:
  - 'In the table "{{ title }}", take the rows in which {{ text }}. Which values of "{{ column }}" do they have?'
  - 'List every "{{ column }}" in the table "{{ title }}" from the rows where {{ text }}. Leave none out.'
  - 'Filter the table "{{ title }}" to the rows for which {{ text }}. What remains in the column "{{ column }}"?'
ask_row_count:
  - 'In the table "{{ title }}", take the rows in which {{ text }}. How many are there?'
  - 'Count the rows of the table "{{ title }}" where {{ text }}. What is the count?'
  - 'Filter the table "{{ title }}" to the rows for which {{ text }}. How many rows remain?'
ask_sum:
  - 'In the table "{{ title }}", take the rows in which {{ text }}. What is the total of their "{{ column }}"?'
  - 'Add up "{{ column }}" over the rows of the table "{{ title }}" where {{ text }}. What is the sum?'
ask_mean:
  - 'In the table "{{ title }}", take the rows in which {{ text }}. What is the mean of their "{{ column }}"?'
  - 'Average "{{ column }}" over the rows of the table "{{ title }}" where {{ text }}. What is the result?'
ask_largest_group:
  - 'In the table "{{ title }}", take the rows in which {{ text }}. Which "{{ column }}" occurs in the most of them?'
  - 'Group by "{{ column }}" the rows of the table "{{ title }}" where {{ text }}. Which group has the most rows?'
ask_largest_total:
  - 'In the table "{{ title }}", take the rows in which {{ text }}. Which "{{ column }}" has the highest total of "{{ other }}" among them?'
  - 'Group by "{{ column }}" the rows of the table "{{ title }}" where {{ text }}. In which group is the sum of "{{ other }}" greatest?'
ask_highest_rows:
  - 'In the table "{{ title }}", take the rows in which {{ text }}. What is the "{{ column }}" of each of the {{ number }} with the highest "{{ other }}", starting with the highest?'
  - 'Sort by "{{ other }}", highest first, the rows of the table "{{ title }}" where {{ text }}. List the "{{ column }}" of the first {{ number }} rows in that order.'
ask_latest_rows:
  - 'In the table "{{ title }}", take the rows in which {{ text }}. What is the "{{ column }}" of each of the {{ number }} with the latest "{{ other }}", starting with the latest?'
  - 'Sort by "{{ other }}", latest first, the rows of the table "{{ title }}" where {{ text }}. List the "{{ column }}" of the first {{ number }} rows in that order.'
ask_joined_values:
  - 'In the table "{{ title }}", take the rows in which {{ text }}. Which values of "{{ column }}" are in the rows of the table "{{ other }}" that match them on the key ({{ terms }})?'
  - 'Join the table "{{ other }}" to the table "{{ title }}" on the key ({{ terms }}). Keep the pairs whose row in the latter is one where {{ text }}. List every "{{ column }}" that the former has in those pairs.'
ask_joined_count:
  - 'In the table "{{ title }}", take the rows in which {{ text }}. How many rows of the table "{{ other }}" match one of them on the key ({{ terms }})?'
  - 'Join the table "{{ other }}" to the table "{{ title }}" on the key ({{ terms }}). Keep the pairs whose row in the latter is one where {{ text }}. How many pairs are there?'
give_value: 'Give the value as it is written there.'
give_values: 'Give each value once, as it is written there, separated by semicolons.'
give_total: 'Give the exact number, with a point before any decimals.'
give_mean: 'Round to two decimals, and write a point before them.'
rule_table: 'Documents with the same title are parts of one table. An empty or null cell meets no condition, and is left out of sums, means and lists.'
note_running_count: 'That makes {{ number }}.'
note_running_total: 'The total so far is {{ number }}.'
note_mean: '{{ other }} divided by {{ number }} is {{ term }}, to two decimals.'
note_by_group: 'By group: {{ terms }}.'
note_ranked: 'In order: {{ terms }}.'
note_no_row: 'No other row meets the conditions.'

# code_qa
ask_definition:
  - 'Which file defines the function or method `{{ term }}`?'
  - 'I need to edit the function or method `{{ term }}`. Which file has its definition?'
  - 'Where is the function or method `{{ term }}` defined?'
ask_callers:
  - 'Which of the functions and methods shown call `{{ term }}`?'
  - 'List every function or method here whose body has a call to `{{ term }}`.'
ask_callers_of_callers:
  - 'Find the functions and methods that call `{{ term }}`. Which of the functions and methods shown call one of those?'
  - 'Going two steps up the call graph from `{{ term }}`, which functions and methods here call a function or method that calls it?'
ask_importers:
  - 'Which files import `{{ term }}`?'
  - 'List every file with an import that names `{{ term }}`.'
ask_default:
  - 'What is the default value of the parameter `{{ other }}` of `{{ term }}`?'
  - 'If I call `{{ term }}` and leave out `{{ other }}`, what value does that parameter take?'
ask_docstrings:
  - "Documentation comments were removed from the code. Which function or method did each of these describe?\n{{ text }}\nEach belongs to a different one."
  - "Put the documentation back. Each text below was written for one of the functions and methods shown.\n{{ text }}\nMatch each text with its function or method."
give_functions: 'Give each name once, without its class, separated by semicolons.'
give_function_each: 'Give one name for each text, in the order of the texts, separated by semicolons.'
rule_calls: 'Count a call wherever the name is written as the one called, alone or on any object or module, but not in a comment or a string.'
rule_imports: 'Count a file if that is the last part of something that it imports, even under an alias. Uses, comments and strings do not count.'
note_defines: 'This defines `{{ term }}`.'
note_calls: '`{{ other }}` calls `{{ term }}`.'
note_imports: 'This imports `{{ term }}`.'
note_default: '`{{ other }}` defaults to `{{ term }}`.'
note_documented: 'Text {{ number }} describes `{{ term }}`.'

# classification
labelled_title: 'Labelled examples'
unlabelled_title: 'Unlabelled items'
ask_label:
  - 'Going by the labelled examples, which label belongs to this item? "{{ text }}" Choose one that they use.'
  - 'Here is a new item: "{{ text }}" How would the examples label it?'
  - 'Classify the following as the examples do: "{{ text }}" What is its label?'
ask_label_count:
  - 'If the unlabelled items were labelled like the examples, how many of them would get the label {{ term }}?'
  - 'Work out from the examples what the label {{ term }} means. How many of the unlabelled items belong under it?'
ask_commonest_label:
  - 'If the unlabelled items were labelled like the examples, which of these labels would be the most common among them: {{ terms }}?'
  - 'Work out from the examples what these labels mean: {{ terms }}. Which of them fits the greatest number of the unlabelled items?'
give_label: 'Give the label alone.'
rule_labels: 'Each line is one item, and an example''s label follows its "=>".'
note_label: 'This item belongs under {{ term }}.'
note_like: 'The new item is like these examples.'

# tool_log
ask_last_result:
  - 'In the run "{{ title }}", what is the last value that a tool returned for the field `{{ term }}` before call {{ number }} was made?'
  - 'Take the run "{{ title }}" up to call {{ number }}, leaving out that call and its result. In the tools'' results so far, what was the last value of the field `{{ term }}`?'
ask_returning_call:
  - 'In the run "{{ title }}", as shown, which is the first call whose result has the value `{{ term }}`?'
  - 'I am tracing `{{ term }}` in what is shown of the run "{{ title }}". Which call was the first to return it?'
ask_calls_made:
  - 'Which tools are called in what is shown of the run "{{ title }}"? List every call in order, with repeats.'
  - 'Write out the sequence of tool calls in the run "{{ title }}", as shown. Name the tool once for each call.'
ask_arguments:
  - 'In the run "{{ title }}", as shown, which value does each call to `{{ other }}` pass as `{{ term }}`? List them in order, with repeats.'
  - 'Go through the calls to `{{ other }}` in what is shown of the run "{{ title }}". What is the argument `{{ term }}` of each, from the first call to the last?'
ask_all_arguments:
  - 'Across all the runs shown, which values are passed as `{{ term }}` in calls to `{{ other }}`?'
  - 'Collect the argument `{{ term }}` from every call to `{{ other }}`, in all the runs shown. Which values occur?'
give_call: 'Give the number of the call.'
rule_runs: 'Documents with the same title are consecutive parts of one run.'
note_field: '`{{ term }}` is `{{ other }}`.'
note_result_of: 'This is the result of call {{ number }}.'
