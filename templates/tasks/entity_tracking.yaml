intro:
  - >-
    Along the way, named items change hands, and the changes are told in the order they happened. A proposal
    changes nothing unless it is later approved, an old list changes nothing, and a correction replaces what
    it corrects.
  - >-
    They record, in order, who is in charge of various named items. Count a proposal only once it is approved,
    ignore out-of-date lists, and let corrections overrule the statements they correct.
  - >-
    Keep track of who holds each named item; the handovers appear in the order they took place. Old lists and
    proposals that were never approved have no effect, while corrections do.
  - >-
    Responsibility for named items moves around as the text goes on. Only approved proposals take effect, stale
    lists are not to be trusted, and a correction stands in place of the earlier statement.

say_assign:
  - '{{ who }} takes charge of {{ item }}.'
  - '{{ item }} is now assigned to {{ who }}.'
  - 'From here on, {{ who }} looks after {{ item }}.'
  - 'Responsibility for {{ item }} goes to {{ who }}.'
  - '{{ who }} has agreed to take on {{ item }}.'
  - '{{ item }} has been placed in the care of {{ who }}.'
  - 'With immediate effect, {{ item }} belongs to {{ who }}.'
  - '{{ who }} is the new holder of {{ item }}.'
  - 'It was settled that {{ who }} will run {{ item }}, starting now.'
say_assign__spoken:
  - '{{ who }}: I am taking {{ item }} myself, starting now.'
  - '{{ who }}: Put {{ item }} under my name, it is mine from today.'
  - '{{ who }}: Just so everyone knows, I have picked up {{ item }}.'
  - '{{ who }}: As of now I am the one in charge of {{ item }}.'
  - '{{ who }}: From this minute, {{ item }} is on my list.'
  - '{{ who }}: I will be the one holding {{ item }} from here on.'
  - '{{ who }}: You can count {{ item }} as mine now.'
  - '{{ who }}: I have just taken charge of {{ item }}.'
say_hand:
  - '{{ who }} hands {{ item }} over to {{ whom }}.'
  - '{{ item }} passes from {{ who }} to {{ whom }}.'
  - '{{ whom }} relieves {{ who }} of {{ item }}.'
  - '{{ who }} has transferred {{ item }} to {{ whom }}.'
  - '{{ whom }} succeeds {{ who }} as holder of {{ item }}.'
  - '{{ who }} steps back from {{ item }}, and {{ whom }} steps in.'
  - 'Charge of {{ item }} has moved to {{ whom }} from {{ who }}.'
  - '{{ whom }} has just received {{ item }} from {{ who }}.'
say_hand__spoken:
  - '{{ who }}: I have just passed {{ item }} on to {{ whom }}.'
  - '{{ whom }}: I am taking {{ item }} off the hands of {{ who }}, as of now.'
  - '{{ who }}: {{ whom }} has {{ item }} now, I signed it over a minute ago.'
  - '{{ whom }}: {{ who }} just gave me {{ item }}, so it is mine now.'
  - '{{ who }}: As of now, {{ item }} is off my list and with {{ whom }}.'
  - '{{ whom }}: I have this moment been handed {{ item }} by {{ who }}.'
  - '{{ who }}: I am done with {{ item }}, and {{ whom }} has it from here.'
  - '{{ whom }}: It used to be {{ who }} on {{ item }}, but now it is me.'
say_move:
  - '{{ whom }} takes over everything that {{ who }} had.'
  - 'All the items held by {{ who }} now go to {{ whom }}.'
  - '{{ who }} clears the decks and passes every item to {{ whom }}.'
  - 'Whatever {{ who }} was looking after moves to {{ whom }}.'
  - '{{ whom }} inherits the entire workload of {{ who }}.'
  - '{{ who }} has signed over all current items to {{ whom }}.'
  - 'Every item in the care of {{ who }} is reassigned to {{ whom }}.'
  - 'To free up {{ who }}, the whole of that list is transferred to {{ whom }}.'
say_move__spoken:
  - '{{ who }}: I am giving everything I hold to {{ whom }}, effective now.'
  - '{{ whom }}: Every item that {{ who }} had is mine from now on.'
  - '{{ who }}: My whole list has just gone to {{ whom }}.'
  - '{{ whom }}: I have now taken all the items off {{ who }}.'
  - '{{ who }}: All that was mine belongs to {{ whom }} as of now.'
  - '{{ whom }}: The whole list of {{ who }} has just landed with me.'
  - '{{ who }}: I hold nothing any more, since {{ whom }} has just taken it all.'
  - '{{ whom }}: From this minute I have every item of {{ who }}.'
say_trade:
  - '{{ who }} and {{ whom }} exchange everything they hold.'
  - '{{ who }} trades workloads with {{ whom }}, each getting all that the other had.'
  - 'The full lists of {{ who }} and {{ whom }} are swapped.'
  - '{{ who }} and {{ whom }} change places, so that each takes all the items of the other.'
  - 'There is a complete exchange of items between {{ who }} and {{ whom }}.'
  - 'All that {{ who }} had goes to {{ whom }}, and the other way round.'
  - '{{ who }} now has the whole list of {{ whom }}, who gets the other list in return.'
  - 'Every item of {{ who }} is exchanged for every item of {{ whom }}.'
say_swap:
  - 'The holders of {{ item }} and {{ other }} swap those two items.'
  - '{{ item }} and {{ other }} exchange holders.'
  - 'Whoever had {{ item }} gives it in exchange for {{ other }}.'
  - 'In a straight swap, the holders of {{ item }} and {{ other }} each take the item of the other.'
  - '{{ item }} goes to the holder of {{ other }}, and {{ other }} goes the other way.'
  - 'Those in charge of {{ item }} and {{ other }} switch the two between them.'
  - 'Whoever held {{ item }} now holds {{ other }}, and the reverse.'
  - 'A one-for-one exchange is made between the holders of {{ item }} and {{ other }}.'
say_remove:
  - '{{ item }} is shelved, and nobody holds it any longer.'
  - '{{ item }} has been closed and taken off its holder.'
  - 'Nobody is in charge of {{ item }} now that it has been wound up.'
  - '{{ item }} is suspended and left without a holder.'
  - 'Work on {{ item }} stops, and it comes off every list.'
  - '{{ item }} is put on ice, with no one holding it.'
  - 'As of now {{ item }} is discontinued and has no holder.'
  - '{{ item }} has been retired, so it belongs to nobody.'
say_reopen:
  - '{{ item }} is reopened, with {{ who }} in charge.'
  - '{{ who }} revives {{ item }} and now holds it.'
  - '{{ item }} is active again and goes to {{ who }}.'
  - 'After a pause, {{ item }} restarts under {{ who }}.'
  - '{{ item }} comes back into use in the hands of {{ who }}.'
  - '{{ item }} is taken off the shelf again and given to {{ who }}.'
  - 'Work on {{ item }} resumes, and {{ who }} holds it.'
  - '{{ who }} brings {{ item }} back to life and is its holder from now.'
say_propose:
  - 'There is a proposal to give {{ item }} to {{ who }}.'
  - 'Someone has proposed that {{ who }} should have {{ item }}.'
  - 'A proposal to move {{ item }} to {{ who }} awaits a decision.'
  - '{{ who }} has been proposed as the next holder of {{ item }}.'
  - 'It is proposed, though not yet agreed, that {{ item }} go to {{ who }}.'
  - 'Under a new proposal, {{ who }} would get {{ item }}.'
  - 'A request has been filed for {{ item }} to pass to {{ who }}, and is yet to be decided.'
  - 'The suggestion on the table is that {{ who }} take {{ item }}.'
say_approve:
  - 'The proposal about {{ item }} is approved and takes effect now.'
  - 'The proposed move of {{ item }} has been approved and has now gone through.'
  - 'Approval has come for the proposal on {{ item }}, so that is done.'
  - 'What was proposed for {{ item }} is approved as of now.'
  - 'The pending proposal for {{ item }} has just been approved and carried out.'
  - 'The go-ahead has been given for the proposal on {{ item }}, with immediate effect.'
  - 'The proposal concerning {{ item }} has passed and is now in force.'
  - 'Everyone has signed off the proposed change for {{ item }}, so it now applies.'
say_reject:
  - 'The proposal about {{ item }} is turned down.'
  - 'The proposed move of {{ item }} will not go ahead.'
  - 'Approval was refused for the proposal on {{ item }}.'
  - 'What was proposed for {{ item }} has been rejected.'
  - 'The pending proposal for {{ item }} has been dropped.'
  - 'The proposal concerning {{ item }} has failed.'
  - 'Nothing will come of the proposed change for {{ item }}.'
  - 'The answer to the proposal on {{ item }} is no.'
say_correct:
  - 'A correction is needed: {{ item }} went to {{ whom }}, not to {{ who }}.'
  - 'It was wrong to say that {{ who }} got {{ item }}; it was in fact {{ whom }}.'
  - 'The last note on {{ item }} named {{ who }} by mistake and should have named {{ whom }}.'
  - 'To correct the record, {{ whom }} rather than {{ who }} received {{ item }}.'
  - 'Contrary to what was said, {{ item }} did not go to {{ who }} but to {{ whom }}.'
  - 'There was a mix-up over {{ item }}, which {{ whom }} got and {{ who }} did not.'
  - 'Where the record gave {{ item }} to {{ who }}, it should read {{ whom }}.'
  - 'The right name for {{ item }} was {{ whom }} all along, and never {{ who }}.'
say_recap:
  - 'An old list, not checked since, shows {{ item }} with {{ who }}.'
  - 'A stale summary that is still going round puts {{ who }} in charge of {{ item }}.'
  - 'Going by an outdated sheet, one would think that {{ who }} has {{ item }}.'
  - 'An earlier printout, never updated, has {{ item }} down to {{ who }}.'
  - 'Somebody found an old rota with {{ who }} written beside {{ item }}.'
  - 'The name next to {{ item }} on a long-unrevised chart is {{ who }}.'
  - 'A superseded roster still lists {{ who }} against {{ item }}.'
  - 'According to a long-expired memo, {{ item }} sits with {{ who }}.'
say_stamp:
  - 'Entry for {{ date }}:'
  - 'Logged on {{ date }}:'
  - 'Noted on {{ date }}:'
  - 'Update dated {{ date }}:'
  - 'Record of {{ date }}:'
  - 'Minuted on {{ date }}:'
  - 'From the log for {{ date }}:'
  - 'Reported on {{ date }}:'

ask_now:
  - 'Who holds {{ item }} at the end?'
  - 'After all the changes, who is in charge of {{ item }}?'
  - 'With whom does {{ item }} end up?'
  - 'Who is responsible for {{ item }} by the close of the text?'
  - 'Once everything has happened, who has {{ item }}?'
  - 'Who is the last holder of {{ item }}?'
  - 'When all the handovers are done, who looks after {{ item }}?'
  - 'In whose care is {{ item }} left?'
ask_as_of:
  - 'Who held {{ item }} on {{ date }}?'
  - 'As of {{ date }}, who was in charge of {{ item }}?'
  - 'In whose hands was {{ item }} on the day of {{ date }}?'
  - 'If I had asked on {{ date }} who had {{ item }}, what would the right answer have been?'
  - 'Who was the holder of {{ item }} at noon on {{ date }}?'
  - 'Going by the dates, who had {{ item }} on {{ date }}?'
  - 'On {{ date }}, who was responsible for {{ item }}?'
  - 'With whom did {{ item }} rest as of {{ date }}?'
ask_previous:
  - 'Who held {{ item }} immediately before its final holder?'
  - 'Who had {{ item }} just before it last changed hands?'
  - 'At the last change of hands of {{ item }}, who gave it up?'
  - 'From whom did the final holder of {{ item }} get it?'
  - 'Who was the last but one to hold {{ item }}?'
  - 'Before {{ item }} reached its final holder, who had it last?'
  - 'Who lost {{ item }} the last time that it moved?'
  - 'Whose was {{ item }} right up to its last move?'
ask_all:
  - 'Which items does {{ who }} hold at the end?'
  - 'After all the changes, what is {{ who }} in charge of?'
  - 'List everything that ends up with {{ who }}.'
  - 'Which named items are in the care of {{ who }} by the close of the text?'
  - 'What does {{ who }} have once all the handovers are done?'
  - 'Name every item that is left with {{ who }}.'
  - 'For which items is {{ who }} responsible in the end?'
  - 'Give the final list of the items that {{ who }} holds.'
ask_count:
  - 'How many items does {{ who }} hold at the end?'
  - 'After all the changes, how many named items is {{ who }} in charge of?'
  - 'Count the items that end up with {{ who }}.'
  - 'By the close of the text, what number of items is in the care of {{ who }}?'
  - 'How many named items are left with {{ who }}?'
  - 'Once all the handovers are done, how many items does {{ who }} have?'
  - 'For how many items is {{ who }} responsible in the end?'
  - 'What is the final number of items that {{ who }} holds?'

form_text: 'End with a line "Answer: <holder>".'
form_set: 'End with a line "Answer: <item>; <item>; ...".'
form_number: 'End with a line "Answer: <number>".'
note_holds: '{{ who }} now has {{ items }}.'
note_gave_up: '{{ who }} no longer has {{ item }}.'
note_total: 'That leaves {{ who }} with {{ items }}, which makes {{ number }}.'

# Answers in prose and in JSON. docs/answers.md explains these groups.
answer_to_now: ['At the end, {{ item }} is with {{ answer }}.', 'The final holder of {{ item }} is {{ answer }}.']
answer_to_as_of: ['On {{ date }}, {{ item }} was with {{ answer }}.', 'The holder of {{ item }} on {{ date }} was {{ answer }}.']
answer_to_previous: ['Just before its final holder, {{ item }} was with {{ answer }}.', 'The holder of {{ item }} before the last was {{ answer }}.']
answer_to_all: ['At the end, {{ who }} holds {{ answer }}.', '{{ who }} ends up with {{ answer }}.']
answer_to_count: ['At the end, {{ who }} holds {{ answer }} of the items.', '{{ who }} ends up with {{ answer }} of the items.']
reason_count: ['That leaves them with {{ items }}.', 'After these changes, they have {{ items }}.']
why_events: ['These events bear on it, in order:', 'Here is what happened, in order:', 'Following the changes in order:']
