intro:
  - >-
    Invoices are mentioned here and there. One that is mentioned twice under the same code counts once, a
    cancelled one does not count, and a corrected amount replaces the original.
  - >-
    Keep a tally of the invoices that come up. Each code is one invoice however often it appears; leave out
    cancelled ones, and use corrected amounts.
  - >-
    The text refers to a number of invoices by code. Repeats are not new invoices, cancellations remove them,
    and corrections change their amounts.
  - >-
    You will need to add up invoices. Count each code only once, skip any that gets cancelled, and apply every
    correction to an amount.
say_entry:
  - 'Invoice {{ code }} from {{ who }}, dated {{ date }}, charges {{ value }} to {{ item }}.'
  - 'On {{ date }}, {{ who }} billed {{ value }} for work on {{ item }} (invoice {{ code }}).'
  - '{{ item }} was invoiced {{ value }} by {{ who }} on {{ date }}, under the code {{ code }}.'
  - '{{ who }} sent in invoice {{ code }} on {{ date }}, asking {{ value }} for {{ item }}.'
  - 'The accounts of {{ item }} show {{ value }} owed to {{ who }} on invoice {{ code }} of {{ date }}.'
  - 'A charge of {{ value }} against {{ item }} came from {{ who }} as invoice {{ code }}, dated {{ date }}.'
  - 'Invoice {{ code }}, raised on {{ date }} by {{ who }} for {{ item }}, comes to {{ value }}.'
  - 'For {{ item }}, there is a bill of {{ value }} from {{ who }}, numbered {{ code }} and issued on {{ date }}.'
say_void:
  - 'Invoice {{ code }} has been cancelled.'
  - 'Invoice {{ code }} was raised in error and is void.'
  - 'Nothing is owed on invoice {{ code }}, which the sender has cancelled.'
  - 'Please strike invoice {{ code }} from the books altogether.'
  - 'A cancellation has come through for invoice {{ code }}.'
  - 'Invoice {{ code }} was sent by mistake and is now cancelled.'
  - 'The books no longer carry invoice {{ code }}, as it was annulled.'
  - 'Do not pay invoice {{ code }}; it has been voided.'
say_amend:
  - 'The amount on invoice {{ code }} should have been {{ value }}.'
  - 'Invoice {{ code }} has been corrected to {{ value }}.'
  - 'After a recount, the right amount for invoice {{ code }} is {{ value }}.'
  - 'There was a slip in invoice {{ code }}, whose true total is {{ value }}.'
  - 'Please read {{ value }} as the corrected sum of invoice {{ code }}.'
  - 'Invoice {{ code }} was mistyped, and really comes to {{ value }}.'
  - 'The sender has revised invoice {{ code }} to {{ value }}.'
  - 'A corrected copy of invoice {{ code }} shows {{ value }}.'
say_remind:
  - 'A reminder has gone out for invoice {{ code }}.'
  - 'Invoice {{ code }} has been passed to the accounts office.'
  - 'The sender rang to ask when invoice {{ code }} falls due.'
  - 'A copy of invoice {{ code }} was put on file.'
  - 'Somebody has checked the address on invoice {{ code }}.'
  - 'Invoice {{ code }} came up in passing at the weekly meeting.'
  - 'The sender asked whether invoice {{ code }} had arrived.'
  - 'Invoice {{ code }} has been scanned for the records.'
ask_count:
  - 'How many invoices stand against {{ item }}?'
  - 'Count the valid invoices for {{ item }}.'
  - 'In the end, what is the number of invoices charged to {{ item }}?'
  - 'How many distinct, uncancelled invoices does {{ item }} have?'
  - 'How many of the invoices for {{ item }} are still valid?'
  - 'Leaving out the cancelled ones, how many invoices has {{ item }} had?'
  - 'What number of separate invoices remains in force for {{ item }}?'
  - 'Tell me how many invoices for {{ item }} have not been cancelled.'
ask_sum:
  - 'What is the total in dollars of the invoices that stand against {{ item }}?'
  - 'Add up, in dollars, the valid invoices for {{ item }}.'
  - 'In the end, how many dollars are charged to {{ item }}?'
  - 'What do the uncancelled invoices for {{ item }} come to, in dollars?'
  - 'How many dollars does {{ item }} owe on its valid invoices?'
  - 'Once every change is made, what is the dollar total billed to {{ item }}?'
  - 'Work out the sum, in dollars, of the invoices still in force for {{ item }}.'
  - 'What is the final bill for {{ item }}, in dollars?'
ask_top:
  - 'Counting the invoices that stand, who has billed the largest total to {{ item }}?'
  - 'Adding up the valid invoices for {{ item }}, who is owed the most?'
  - 'Whose standing invoices for {{ item }} come to the highest sum?'
  - 'In the end, who charges {{ item }} the most in all?'
  - 'Which sender has the greatest total of valid invoices for {{ item }}?'
  - 'After cancellations and corrections, who has billed {{ item }} the most?'
  - 'To whom does {{ item }} owe the largest sum on the invoices that stand?'
  - 'Name the sender whose valid invoices for {{ item }} add up to the most.'
ask_trend:
  - 'The invoices for {{ item }} are dated in three months. How does the monthly total of those that stand move across them?'
  - 'Total the valid invoices for {{ item }} by the month of their date. What is the trend over the three months?'
  - 'Month by month, what shape do the three totals of the valid invoices for {{ item }} have?'
  - 'Over the three months in which {{ item }} was invoiced, how did the monthly sum of valid invoices develop?'
  - 'Sum the invoices that stand for {{ item }} in each of their three months. How do the sums run?'
  - 'After cancellations and corrections, what course do the three monthly totals of {{ item }} take?'
  - 'Group the valid invoices for {{ item }} by month. Which way do the three totals go?'
  - 'What pattern do the monthly totals of the invoices still in force for {{ item }} follow?'
# Up then up, down then down, up then down, down then up.
trends: [rising, falling, peak, dip]
form_number: 'End with a line "Answer: <number>".'
form_top: 'End with a line "Answer: <name>".'
form_trend: >-
  End with a line "Answer: <word>", where the word is "rising" (up, then up), "falling" (down, then down),
  "peak" (up, then down) or "dip" (down, then up).
note_totals: 'What stands is: {{ totals }}.'
note_group: 'For {{ group }}:'
note_sum: 'Adding up, {{ terms }} = {{ value }}.'
note_count: 'That makes {{ number }} in all.'
note_largest: 'The largest total is that of {{ who }}.'
note_trend: 'From month to month, the word for that is "{{ trends }}".'

# Answers in prose and in JSON. docs/answers.md explains these groups.
instead_of_form_trend: 'Is it "rising" (up, then up), "falling" (down, then down), a "peak" (up, then down) or a "dip" (down, then up)?'
answer_to_count: ['The number of invoices that stand against {{ item }} is {{ answer }}.', 'I count {{ answer }} still standing against {{ item }}.']
answer_to_sum: ['The invoices that stand against {{ item }} come to {{ answer }} dollars.', 'In all, {{ answer }} dollars stand against {{ item }}.']
answer_to_top: ['The largest total billed to {{ item }} is that of {{ answer }}.', 'Of the invoices that stand against {{ item }}, the largest total comes from {{ answer }}.']
answer_to_trend: ['The pattern of the monthly totals for {{ item }} is {{ answer }}.', 'Over the three months, the word that fits {{ item }} is {{ answer }}.']
why_changes: ['Later notes change the account:', 'First, these notes have to be applied:']
why_standing: ['Counting each invoice once, these stand:', 'The invoices that stand, each counted once, are:']
why_groups: ['The invoices that stand add up as follows:', 'Adding up the invoices that stand:']
why_invoice: '{{ code }}, for {{ value }} (billed in {{ source }})'
why_group: '{{ group }}, with {{ codes }} ({{ source }}): {{ sum }}'
reason_sum: ['The sum is {{ sum }}.', 'Together, that is {{ sum }}.']
