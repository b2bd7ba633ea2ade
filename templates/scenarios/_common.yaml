# What every scenario shares. docs/templates.md explains the keys.
pools:
  day: [Monday, Tuesday, Wednesday, Thursday, Friday]
  when: [this morning, yesterday, yesterday afternoon, earlier today, first thing today, last week, on Monday,
    late on Tuesday, on Wednesday, on Thursday morning, on Friday, a few days ago, just before lunch]
  soon: [this afternoon, tomorrow, tomorrow morning, later today, after lunch, early next week, on Monday,
    on Wednesday, before Friday, in the next day or two, by the end of the week, once things quieten down]
  few: [two, three, four, five, six, seven]
  many: [eleven, twelve, fourteen, fifteen, eighteen, twenty, thirty, forty, two dozen, sixteen, thirteen]
  minutes: [ten minutes, a quarter of an hour, twenty minutes, half an hour, forty minutes, fifty minutes]
  team: [the legal team, the training team, the night shift, the front desk, the data team]
  tool: [the tracker, the wiki, the shared drive, the intranet, the team portal]
  room: [the small meeting room, the corner room, the room by the lifts, the training room, the old library]
  paper: [the checklist, the weekly summary, the briefing note, the contact sheet, the background pack]
  outsider: [the client, the supplier, the contractor, the consultant]

turns_to: ["[Next|Another] thing.", "[One|Something] more from me.", "[Changing|Switching] topic for a moment.",
  "While [we're all here|I remember|I have you].", "[A|Just a] [quick|small|short] one.", "[Before|In case] I forget.",
  "[I'll|Let me] [go next|jump in].", "On [a different|another|a separate] note.", "[Moving on|Over to me], then.",
  "I have [an update|a bit of news|something] too.", "[Unrelated|Different subject], sorry.", "My turn, I [think|suppose]."]

acknowledgements: ["[Okay|Right|Hmm|Ah].", "I see.", "[Thanks|Thank you].", "[Hang on|One second].", "Interesting.",
  "Sorry to [interrupt|cut in].", "[Good|Useful] to know.", "Noted."]

# Spoken statements and questions sometimes start with one of these.
before_statements: [Well, Actually, Honestly, To be fair, Frankly, For what it's worth, You know, Mind you, Look,
  As it happens, I mean, Truthfully, Oh, Um, Er]
before_questions: [So, Sorry, Out of interest, Just checking, Wait, Remind me, Quick question, Tell me, Well, Oh]

layouts:
  meeting:
    turn: "{{ speaker }}:"
    open:
      - "{{ host }}: [Hello|Morning|Afternoon], everyone. Shall we [start with|begin with|go straight to] {{ subject }}?"
      - "{{ host }}: I think that's [all of us|everybody]. {{ guest_name }}, [do you want to start|what have you got|will you go first]?"
      - |
        {{ guest }}: Sorry I'm late, [the lift was stuck|my last call ran over|I went to the wrong room].
        {{ host }}: [No harm done|Don't worry|You haven't missed anything]. [What's new|Where are we] on {{ subject }}?
      - "{{ host }}: We have {{ minutes }}, so [let's keep it brisk|no slides, please]. [Who has news|Any news]?"
      - "{{ host }}: [Is the recording on|Can the back of the room hear me]? Good. [Go ahead|Off you go], {{ guest_name }}."
    close:
      - "{{ host }}: [That's everything on my list|We're out of time|I think we're done]. Thanks, [all|everyone]."
      - "{{ host }}: Someone [needs|is waiting for] the room, so let's [stop there|carry on {{ soon }}]."
      - |
        {{ host }}: [Anything else|Any other business|Last thoughts], {{ guest_name }}?
        {{ guest }}: [Nothing from me|Not today|Nothing that can't wait].
      - "{{ host }}: I'll [send round|write up|tidy] my notes {{ soon }}. [Enjoy your lunch|See you next time]."
  call:
    turn: "{{ speaker }}:"
    open:
      - |
        {{ host }}: Hello, {{ host_name }} [speaking|here].
        {{ guest }}: Hi, it's {{ guest_name }}. Have you got [a minute|time|a moment] to talk about {{ subject }}?
        {{ host }}: [Of course|Yes, go on|If it's quick].
      - "{{ host }}: [You're on mute|Your line is crackling|We lost you there], {{ guest_name }}. [Could you|Will you] start again?"
      - "{{ host }}: Thanks for [dialling in|joining|ringing back]. What's [the latest|been happening] on {{ subject }}?"
    close:
      - "{{ host }}: I have [another call waiting|to run|someone at the door]. [Speak soon|Bye for now], {{ guest_name }}."
      - |
        {{ guest }}: [I'll let you go|That was all, really|My battery is nearly flat].
        {{ host }}: [Thanks for the call|Talk {{ soon }}|Cheers]. Bye.
  chat:
    turn: "[{{ clock }}] {{ speaker }}:"
    open:
      - "[{{ clock }}] {{ host }}: [Morning|Hi all|Hello]. [Anyone around to talk about|Is this the place for|Any word on] {{ subject }}?"
      - "[{{ clock }}] {{ host }} [joined the channel|started a thread|is back online]"
    close:
      - "[{{ clock }}] {{ host }}: [Off to lunch|Heading out|Going into a meeting], [back later|ping me if you need me]."
      - "[{{ clock }}] {{ guest }}: [Thanks, all|Cheers|Got to go]. [More|I'll check back] {{ soon }}."
  comments:
    turn: "{{ speaker }} commented at {{ clock }}:"
    open:
      - "Opened by {{ host }} at {{ clock }}\nRelates to: {{ subject }}\nSent from: [the web form|e-mail|a phone call]"
      - "Topic: [questions about|notes on|loose ends from] {{ subject }}\nWatching: {{ host }}, {{ guest }}"
    close:
      - "[No further comments|End of thread|Notifications muted] at {{ clock }}."
      - "{{ host }} [bookmarked|subscribed to|printed] this thread."
  email:
    open:
      - "From: {{ host }}\nTo: {{ guest }}\nSubject: [Notes on|Catching up on|Re:|A few things about] {{ subject }}\n\n[Hi|Hello|Dear] {{ guest_name }},"
      - "From: {{ host }}\nTo: {{ team }}\nCc: {{ guest }}\nSubject: [News of|Update on] {{ subject }}\n\n[Hello all|Hi everyone|Good morning],"
    close:
      - "[Best|Thanks|Regards|Speak soon|All the best],\n{{ host_name }}"
      - "[Shout|Let me know|Ring me] if you [have questions|want more detail|need anything].\n\n{{ host_name }}"
      - "Sorry for the [long message|wall of text|late reply].\n\n[Cheers|Many thanks],\n{{ host_name }}"
  notes:
    open:
      - "Present: {{ host }}, {{ guest }} and [others|{{ few }} others]\nStarted: {{ clock }}\nMain item: {{ subject }}"
      - "[Notes|Write-up|Summary] by {{ host }}, [read over by|with comments from|copied to] {{ guest }}"
    close:
      - "[Nothing else was raised|There was no other business|The rest can wait for next time]."
      - "A copy of these notes is [on|filed on] {{ tool }}."
  log:
    paragraph: "{{ clock }} -"
    open:
      - "[Entries|Written|Written up] by {{ host }}\n[Concerning|Mostly about|Filed under]: {{ subject }}"
    close:
      - "{{ clock }} - [Nothing further to report|End of entries|All quiet otherwise]."
      - "{{ clock }} - [Read by|Copied to|Shown to] {{ guest }}."

topics:
  - |
    I spent {{ minutes }} {{ when }} [hunting for|looking for|trying to find] {{ paper }} for {{ subject }}.
    [Wasn't it|Isn't it] on {{ tool }}?
    There were {{ few }} copies on {{ tool }}, with [the word final in the name|nearly the same name|different fonts].
    + [I've fallen into|Everybody falls into|I once lost a morning to] the same trap.
    [Could we|Can we|Why don't we] just link to one of them?
    I'll [pin|bookmark|link] the newest copy {{ soon }} and [sweep|tuck] the others into an archive folder.
  - |
    [A new starter|An apprentice|Someone on secondment] from {{ team }} sat in on {{ subject }} {{ when }}.
    How did they [get on|find it|cope]?
    They followed [most|nearly all|the bulk] of the discussion but [got lost in|were baffled by|stumbled over] our abbreviations.
    + [Half|Some|A few] of those abbreviations [still puzzle me|mean two different things|predate all of us].
    Is there a glossary [anywhere|we could point them to]?
    {{ person }} [began|drafted|sketched] a glossary a while ago, and it has {{ many }} entries so far.
    Fresh eyes are [the best|a cheap|a good] way to find out what we never [explain|write down|spell out].
  - |
    {{ tool }} [logged me out|froze|timed out] {{ few }} times {{ when }} while I was [writing up|reading about|adding notes on] {{ subject }}.
    Did you lose [much|any work|what you'd typed]?
    I lost [a paragraph|a table|a long comment] the first time, and afterwards I [drafted|typed] everything in a text editor.
    + The [trouble|problem|glitch] seems worse [on the guest network|with many tabs open|around lunchtime].
    Has anyone [reported it|told the help desk]?
    The help desk [suggested|recommended] [clearing the cache|a different browser|a restart], which helped for about {{ minutes }}.
  - |
    We were squeezed into {{ room }} {{ when }} to [talk about|go over|discuss] {{ subject }}.
    Is it still [freezing|stuffy|noisy] in there?
    The [radiator|air vent|ceiling fan] [rattles|hums|clanks] so loudly that people on the phone [asked if we were on a train|could barely hear|gave up].
    + Facilities [came to look|sent someone up|poked at it] last month and [found nothing|left a ladder behind|blamed the thermostat].
    [Is|Was] anywhere else free?
    Every other room was [booked|reserved] by people who [never turned up|were working from home].
  - |
    {{ outsider }} [rang|wrote|got in touch] {{ when }} with {{ few }} [questions|queries] about {{ subject }}.
    Anything [difficult|awkward|we should worry about]?
    Most of the questions were about [wording|layout|terminology], and I [answered|dealt with] them on the spot.
    One needs [a bit of digging|a look through old mail|a second opinion], so I promised a reply {{ soon }}.
    How did they [sound|seem]?
    The tone was [friendly|relaxed|polite], if [a little rushed|slightly formal|rather brief].
    + A short call usually [works better|goes further|saves more time] with them than a long message.
  - |
    {{ person }} [read through|proofread|skimmed] {{ paper }} for {{ subject }} and left {{ many }} comments.
    [Are they|Were they] [serious|big ones|about the substance]?
    Nearly all the comments concern [commas|long sentences|headings|capital letters].
    The most useful one says that the [main point|summary|context] is buried [on the last page|in a footnote|under a table].
    + Most readers [stop after|only see|never get past] the first [screen|page|paragraph].
    When [will|can] you get to them?
    I'll [work through|go through] the comments {{ soon }}, [easy ones first|with a pot of tea|starting from the top].
  - |
    The [mailing list|group chat|message thread] for {{ subject }} has become [very noisy|hard to follow|a bit much].
    How [bad|busy] is it?
    I came back from [lunch|the dentist|a workshop] {{ when }} to {{ many }} messages, and only {{ few }} needed an answer.
    + A lot of the [traffic|noise] is people replying to everyone [to say thanks|with a thumbs-up|by accident].
    Would a [daily digest|weekly round-up] help?
    {{ team }} [tried|switched to] a digest, and they [say it's calmer|seem to like it|haven't gone back].
  - |
    I [sketched|drew|roughed out] a diagram of {{ subject }} on [the whiteboard|a flip chart|the back of an envelope] {{ when }}.
    Did it [help|make things clearer]?
    Seeing the steps side by side [showed|made it plain] that {{ few }} of them could [run together|happen in any order].
    + Pictures [reach|work for|get through to] people who would never open {{ paper }}.
    [Did you|Did anyone] get a photo?
    My photo is [blurry|full of glare|mostly thumb], so I'll redraw the thing [neatly|properly|with a ruler] {{ soon }}.
  - |
    Finding a slot when everybody can [talk about|meet on|sit down with] {{ subject }} is proving [tricky|hard|painful].
    [What about|Have you tried|How about] {{ day }}?
    {{ day }} [clashes with|runs into] a [course|briefing|standing meeting] for {{ team }}.
    + [Early mornings|Late afternoons] are [no good|awkward|difficult] for anyone doing the school run.
    Does everyone [need|have] to be there?
    [Probably|Realistically|In truth] {{ few }} people would be enough, and the others could read the notes.
    I'll send round a [poll|list of options] {{ soon }}.
  - |
    {{ few }} people have asked me for access to the folder for {{ subject }} since {{ day }}.
    [Why can't they|How come they can't] [open it|get in]?
    The folder was [set up|created] with [very tight|the wrong|somebody's personal] sharing settings.
    + The request form [wants|asks for|insists on] a reason of at least [fifty words|three lines|two sentences].
    How long does [a request|the form] sit in the queue?
    Mine went through in {{ minutes }}, but {{ person }} waited [two days|most of a week|until after the weekend].
  - |
    I [gave|did] a short talk on {{ subject }} for {{ team }} {{ when }}.
    [How many came|Was there a good turnout|Did anyone show up]?
    We had {{ many }} people, [helped by|thanks partly to|drawn by] the [free sandwiches|promise of cake|rain outside].
    The questions were [sharper|more practical|more detailed] than I had [expected|prepared for].
    [What did they ask|What came up most]?
    They mostly wanted to know [how their own routine would be affected|where to read more|what could go wrong].
    + A recording would be [handy|useful|welcome] for those who [were on leave|work other hours|missed it].
  - |
    The spreadsheet for {{ subject }} has [grown|swollen|sprawled] to {{ many }} tabs.
    Does anyone [understand|use|read] all of them?
    As far as I can [tell|see], only {{ few }} tabs are ever opened, and the others feed [hidden formulas|an old chart|each other].
    + I'm [afraid|scared|reluctant] to sort a column in case [something snaps|the colours scramble|it all turns to errors].
    Could we start [a clean one|again|from scratch]?
    I'd rather [trace|map|untangle] the links first, [on a copy|with the original locked], and then prune.
  - |
    The printer [ate|jammed on|smudged] the pages for {{ subject }} {{ when }}, [right when I needed them|with a queue behind me].
    [Which printer|The one upstairs|Not the new one]?
    The culprit was the big machine outside {{ room }}, which [claims|insists] that it is out of [toner|paper|staples].
    + Opening and shutting the [side door|bottom tray] [firmly|twice] [usually|sometimes] brings it round.
    We ended up [sharing one copy|reading from a laptop|squinting at a phone], and [managed well enough|nobody complained].
  - |
    I [dug out|came across|turned up] some old notes on something much like {{ subject }}.
    [Anything useful|Were they any good|Worth reading]?
    The writer [complains about|warns of|describes] the same [bottlenecks|muddles|snags] that we grumble about now.
    Their best tip was to [ask the obvious question early|write down every assumption|talk to the people who do the job].
    + We are [poor|not great|hopeless] at [reading|finding|learning from] our own archive.
    Can you [share|scan|circulate] them?
    I'll put the [best|relevant|legible] pages on {{ tool }} {{ soon }}.
  - |
    {{ team }} sent back their [feedback|survey answers|comments] on {{ subject }} {{ when }}.
    What's the [mood|verdict|general feeling]?
    People [like|appreciate|value] being kept informed but find the updates [too long|too frequent|full of jargon].
    Only {{ many }} replied, so I wouldn't [read too much into|lean hard on] the totals.
    + The free-text box [always|usually|often] tells us more than the ratings do.
    Any [surprises|gems] in there?
    One person used the whole box to [ask for better coffee|complain about parking|praise the font].
  - |
    [A fire drill|The alarm test|A power cut] [interrupted|broke up|cut short] our session on {{ subject }} {{ when }}.
    How long were you [outside|stopped|waiting]?
    We stood in the [car park|courtyard|drizzle] for {{ minutes }}, [mostly without coats|clutching our mugs].
    Oddly, the chat out there with {{ team }} was [more useful|franker|livelier] than the session itself.
    + Perhaps we should [do more of our talking on foot|get away from the screens more often|meet standing up].
  - |
    I've been [trimming|shortening|reworking] the slides on {{ subject }} for {{ outsider }}.
    How [many are left|long is the deck now]?
    The deck is down to {{ many }} slides, and [a third|several|a handful] of those are [pictures|backup material].
    + The [pale yellow|light grey|thin green] lines [vanish|disappear|wash out] on the projector in {{ room }}.
    Have you [rehearsed|tried it aloud]?
    A run-through with {{ person }} lasted {{ minutes }}, [counting interruptions|with no questions|even at a gallop].
  - |
    We keep using [two|three] different words for the same step in {{ subject }}.
    [Does it matter|Is that a real problem|Has it tripped anyone up]?
    {{ person }} and I talked past each other for {{ minutes }} {{ when }} before we [noticed|caught on|saw the funny side].
    + {{ team }} have yet another term, [borrowed from|left over from] [an old system|a previous supplier|some course].
    Searching {{ tool }} is [hit and miss|a lottery|unreliable] for the same reason.
    A line of definitions at the top of {{ paper }} would [go a long way|cost us nothing|spare the next reader].
  - |
    [My train was stuck outside the station|The bus never came|The ring road was jammed] {{ when }}, so I missed the start of the chat about {{ subject }}.
    [Did you manage to|Could you] [dial in|listen in]?
    I listened on my phone, but the signal [dropped|faded|cut out] every [minute or two|time anyone said something useful].
    + The roadworks are [supposed|expected|likely] to go on for weeks yet.
    Do you need [a recap|filling in]?
    {{ person }} [lent me some notes|filled me in over coffee|sent a voice message], so I've caught up.
  - |
    I timed how long the routine [admin|form-filling|paperwork] for {{ subject }} [really|actually] lasts.
    [And|What did you find|What's the damage]?
    One round comes to {{ minutes }}, most of it [retyping|copying] details that are already on {{ tool }}.
    + [Retyping|Copying by eye] is also where the [typos|slips|odd spellings] creep in.
    Could [a script|a template|a macro] do it?
    A template would cover the [usual|ordinary|plain] cases, and the [odd|strange|awkward] ones deserve a human anyway.
    I'll [try|knock together|mock up] something {{ soon }} and see whether it [sticks|gets used].
  - |
    {{ outsider }} [visited|dropped in|came round] {{ when }} and asked to hear about {{ subject }}.
    Did [reception|the front desk] know they were coming?
    Nobody had [ordered a badge|warned reception|booked a parking space], so they waited downstairs for {{ minutes }}.
    Once we [got going|sat down|had found some tea], the conversation was [easy|pleasant|lively] and [ran over|went on past lunch].
    + Meeting face to face [clears up|smooths over] things that [drag on|fester|go in circles] by e-mail.
    I'll send a [thank-you note|short follow-up] {{ soon }}.
  - |
    [Several|A few|Quite a few] of the people who know {{ subject }} [well|best] will be [away|on leave|travelling] next week.
    Will [that|the gap] [slow things down|be a problem]?
    A quiet week [mostly|really|only] means slower replies, provided the notes are in [good|decent|fair] shape.
    + The holiday calendar is [out of step|at odds] with what people put in their [automatic replies|own diaries].
    What should we tell {{ outsider }}?
    A [friendly|brief|simple] heads-up will do, and they are [short of people|half empty|busy] themselves at the moment.
  - |
    Somebody has [stuck|pinned|taped] a [cartoon|limerick|hand-drawn map] about {{ subject }} to the kitchen wall.
    [Is it any good|Is it kind|Should we be offended]?
    The thing is [affectionate|gentle|harmless], and [uncomfortably|surprisingly|painfully] accurate about our [meetings|filing|acronyms].
    + I suspect {{ team }}, [judging by|going by] the [handwriting|green ink|spelling].
    [Visitors|People from other floors] have started coming by [to look|to photograph it], so word is getting around.
  - |
    I [tried|tested] {{ paper }} for {{ subject }} with a screen reader {{ when }}.
    How [did it do|was it|did it sound]?
    The [headings|lists|links] came through well, but the tables were read out as one long [string|jumble|stream].
    {{ few }} of the pictures have no description [at all|beyond a file name].
    + Colour is the only thing that [separates|tells apart] some of the rows, which is hard on [plenty of|many] readers.
    Is it [much work|a big job] to mend?
    I'd guess {{ minutes }} of [tidying|editing|fiddling], and every later copy would benefit.
  - |
    My laptop chose the middle of a call about {{ subject }} to [install its updates|restart itself|run out of battery].
    [Were you presenting|Were you sharing your screen]?
    Everyone was left looking at [a frozen picture of me|my desktop|a spinning wheel] for what felt like {{ minutes }}.
    + Mine does the same unless I [shut it down properly|let it restart] every {{ day }}.
    [Isn't it due for replacing|Can't you get a new one]?
    The machine is {{ few }} years old, and the waiting list for new ones is [long|not moving|a mystery].
  - |
    We [made|drew up|started] a list of what could go wrong with {{ subject }}, and it ran to {{ many }} lines.
    What's [at the top|the biggest worry]?
    The likeliest trouble is [dull|ordinary|mundane]: [a message that nobody reads|two people assuming different things|a form left in a tray].
    The dramatic entries, such as [floods|strikes|lightning], got [most of the airtime|all the attention] anyway.
    + Such lists only [help|earn their keep] if someone [rereads|looks at] them now and then.
    I've set a reminder for {{ day }} to [glance at|go back over] ours.
  - |
    I tried explaining {{ subject }} to my [neighbour|father|twelve-year-old|hairdresser] {{ when }}.
    [And how did that go|Did it make any sense to them]?
    I got as far as the [second|third] sentence before being asked why anyone would [bother|do it that way round].
    The version that finally [landed|worked|got a nod] compared the whole business to [moving house|catering a wedding|repairing a bicycle].
    + An outsider's puzzled face is a [fine|merciless|reliable] editor.
    Could you use the comparison with {{ outsider }}?
    With a little [polish|dignity added], the comparison might make a decent opening for {{ paper }}.
  - |
    The automatic [captions|transcript] made a [hash|mess|comedy] of our last conversation about {{ subject }}.
    What did [it|the software] [come up with|think we said]?
    According to the machine, we spent {{ minutes }} discussing [pelicans|marmalade|a haunted trombone].
    Accuracy [collapses|nosedives|falls apart] whenever two people speak at once or someone [rustles a packet|stirs their tea].
    + The microphone in {{ room }} sits right under the [projector fan|air conditioning], which can't help.
    Is the text [still worth keeping|any use at all]?
    For finding the right spot in a recording, even a [garbled|rough|mangled] text beats scrubbing back and forth.
  - |
    I blocked out a whole [morning|afternoon] for {{ subject }} and switched off every [notification|alert|buzzer].
    Did [the world end|the building fall down] without you?
    When I resurfaced, {{ few }} people had asked for help and then [solved things themselves|written again to say never mind].
    I got through more in that stretch than in the [previous three days|rest of the week] put together.
    + Headphones [seem to|sometimes] work as a do-not-disturb sign on our floor.
    Where did you [hide|go]?
    I [camped|holed up|hid] in {{ room }} with the blinds down and a [flask|sandwich|bag of apples].
  - |
    {{ person }} asked a [deceptively|disarmingly] simple question about {{ subject }} {{ when }}.
    [Which was|What was it]?
    The question was how we would [know|tell] if things were going well, and the room went [quiet|silent|very still].
    We count plenty of things, mostly because they happen to be [easy|convenient] to count.
    + Any number that goes on a [wall|slide|screen] soon gets [gamed|polished|massaged] a little.
    What would you [look at|watch] instead?
    I'd ask {{ outsider }} the same {{ few }} questions every month and listen for [changes in tone|what they stop mentioning].
  - |
    Boxes of paper connected with {{ subject }} are [piling up|breeding|stacked] behind the door of {{ room }}.
    Has [any of it|the stuff] been scanned?
    About [half|a third|two thirds] went through the scanner, some of it [upside down|with the staples still in|blank side up].
    + The cleaners have [politely|twice|pointedly] asked whether the boxes are rubbish.
    What's [actually|really] in them?
    The top layer is [printouts of e-mails|spare agendas|annotated drafts], and I haven't [dared|had time] to dig deeper.
    A rainy {{ day }} and a roll of labels would see most of the heap sorted.
  - |
    I went on a half-day course about [plain writing|giving feedback|running meetings] and used {{ subject }} as my example.
    Was it worth [the trip|going|the time]?
    The tutor was [brisk|dry|excellent] and made us practise, which I [resented|dreaded] for about {{ minutes }}.
    My main lesson was to [say the point first|leave a pause|ask before advising], embarrassingly basic as that sounds.
    + Several people from {{ team }} have been [asking about|on the waiting list for] the same course.
    Did you [come away with|get] any materials?
    The workbook is on my desk for anyone who wants to [borrow|leaf through] it, [doodles|coffee rings] and all.
  - |
    A rumour was going round {{ team }} that {{ subject }} would mean [extra forms|weekend working|new passwords] for everyone.
    Where did [they get that idea|that come from]?
    Someone [overheard|caught] half a sentence in the [lift|canteen|corridor], and the story grew with each [retelling|floor it climbed].
    I went and sat with them for {{ minutes }}, and the [worry|grumbling] had mostly evaporated by the end.
    + Silence from us gets filled with [guesses|the gloomiest available theory].
    Should we put out [something regular|a bulletin]?
    A few lines every {{ day }} would probably be [plenty|enough], even when there is little to tell.
  - |
    The search box on {{ tool }} finds {{ many }} pages for {{ subject }}, and the useful one comes [last|near the bottom].
    What [comes first|is at the top]?
    The top hit is [an empty template|a lunch order|somebody's abandoned draft], for reasons known only to the software.
    + I gave up searching long ago and [ask whoever sits nearest|rely on my browser history|keep a private list of links].
    Would [tags|better titles] make a difference?
    Titles seem to count for [most|a great deal], so calling a page Notes is a sure way to [bury|lose] it.
    I renamed {{ few }} of the worst offenders {{ when }}.
  - |
    Some of the people following {{ subject }} are [five|six|eight] hours [ahead of|behind] us.
    How much of the day [overlaps|do we share]?
    We overlap for barely an hour, so a [vague|sloppy|half-finished] question can waste a whole day.
    I've started putting the background, the options and my own guess into the [first|opening] message.
    + They are too [polite|courteous] to mention that our usual slot falls [during their dinner|before their breakfast].
    Could we [alternate|share the pain]?
    Rotating the awkward hour seems only fair, and I don't mind an [early start|evening call] now and then.
  - |
    I [nearly|very nearly|almost] sent my private jottings on {{ subject }} to {{ outsider }} {{ when }}.
    How did you manage that?
    The address box [helpfully|cheerfully] filled in a different person with the same [first name|initials].
    A thirty-second delay on outgoing mail saved me, with about {{ few }} seconds to spare.
    Was there anything [embarrassing|awful] in them?
    The jottings were harmless apart from [the spelling|a shopping list at the bottom|a lot of exclamation marks].
    + Adding the recipient last is a [habit|trick] that has spared me more than once.
  - |
    {{ team }} [lent us a hand|pitched in|helped out] with some [tedious|fiddly|thankless] checking for {{ subject }} {{ when }}.
    Did they [volunteer|offer], or were they [volunteered|pushed]?
    They offered without being asked, and stayed {{ minutes }} longer than they [needed to|had meant to].
    Between them they caught {{ few }} [misspelt names|broken links|missing pages] that we had stopped seeing.
    + Favours like that rarely get [mentioned|noticed] by anyone upstairs.
    How should we say thanks?
    I'm thinking of [a tray of pastries|a box of oranges|homemade flapjack] and a note that [names|lists] what each of them did.
  - |
    A [student|researcher] from the local college has asked to [interview|shadow] us about {{ subject }}.
    What are they [studying|writing about]?
    The dissertation is on how [teams share knowledge|offices really communicate|routines get started], so we should be rich material.
    They would need about {{ minutes }} with each person and promise to [change all the names|share the findings].
    + Being watched with a notebook makes me [forget how to do my job|suspiciously tidy].
    Is anything off limits?
    Anything about {{ outsider }} would have to stay out, and I've [said as much|explained that] already.
  - |
    The form that we fill in for {{ subject }} has {{ many }} boxes, and I asked around about who reads them.
    [Does anybody|What did you learn]?
    {{ team }} look at {{ few }} of the boxes and had [assumed|always supposed] that we needed the rest.
    One box dates from a [system|procedure|filing scheme] that nobody here has ever seen.
    + I have been typing [a full stop|the word various|a dash] into that one for years.
    Can the form be [shortened|changed]?
    Changing the form requires, [naturally|of course|inevitably], another form.
  - |
    The desks near ours are being [rewired|repainted|recarpeted], which makes it hard to [concentrate on|think about] {{ subject }}.
    How long will [the work|that] go on?
    The foreman says a few more days, in the [voice|tone] of a man who has said so before.
    The [drilling|hammering|sanding] starts, with uncanny [timing|precision], whenever I unmute.
    + There are spare seats beside {{ team }}, if you can [put up with|stand] their [radio|ringtones|jungle of pot plants].
    Have you tried working from home?
    At home I have [a neighbour learning the drums|a cat that walks on keyboards|builders as well], so there is no escape.
