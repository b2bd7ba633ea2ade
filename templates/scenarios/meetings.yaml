description: records from a company's project meetings
nouns: [migration, audit, rollout, redesign, pilot, launch, review, upgrade, integration, prototype, survey,
  campaign, programme, project, initiative, refresh, overhaul, trial, study, assessment, rebrand, release,
  transition, expansion, proposal, tender, partnership, rebuild, conversion, consolidation, evaluation, rewrite,
  deployment, experiment, scheme, revamp, renewal, benchmark, analysis, workstream, relaunch, cleanup]
pools:
  team: [the design team, the test team, the sales team, the research group, the marketing team, the analytics team, the mobile team]
  tool: [the tracker, the wiki, the shared drive, the planning tool, the project portal]
  paper: [the project brief, the status report, the test plan, the requirements list, the kickoff note, the risk log]
  outsider: [the client, the vendor, the agency, the consultant, the implementation partner]
  screen: [the sign-up page, the settings screen, the search page, the dashboard, the checkout, the profile page]
forms:
  - {title: "Meeting transcript on {{ subject }}", layout: meeting}
  - {title: "Project call about {{ subject }}", layout: call}
  - {title: "Team chat about {{ subject }}", layout: chat}
  - {title: "E-mail about {{ subject }}", layout: email}
  - {title: "Minutes on {{ subject }}", layout: notes}
topics:
  - |
    We [watched|observed|sat with] {{ few }} customers {{ when }} as they tried the mock-ups for {{ subject }}.
    Where did they [get stuck|struggle|hesitate]?
    Nearly all of them [paused|stalled|slowed down] on {{ screen }}, hunting for a button that was [below the fold|greyed out|behind a menu].
    One [gentleman|woman|student] [apologised to|talked to|scolded] the computer throughout.
    Did they like [anything|any of it]?
    The [plain wording|larger type|progress bar] went down [well|very well|nicely].
    + A few clips would [persuade|move|convince] people faster than any report.
  - |
    The backlog for {{ subject }} has [crept up|grown|ballooned] again, with {{ many }} new cards since {{ day }}.
    Are they [all real work|all genuine]?
    A good [third|quarter|share] of the cards are [duplicates|one-line wishes|reminders to self] with no description.
    + I found one that just says ["ask about the thing"|"make it faster"|"see e-mail"], and nothing more.
    How long would a [tidy-up|proper sort] need?
    Two of us could [clear|weed|thin] the worst in {{ minutes }}, given [a quiet room|enough coffee].
  - |
    The demo of {{ subject }} went [better than I feared|fairly smoothly|well enough] {{ when }}.
    [Did anything break|No crashes this time]?
    {{ screen }} [hung|stalled|went blank] once, and I [talked over it|told a story|showed a screenshot] until it came back.
    {{ outsider }} [perked up|leaned in|started writing] at the part about [exports|notifications|offline use].
    Were you using [real|live] data?
    The data was all made up, including a customer named after [my cat|a kind of cheese|a cartoon pirate].
    + [Sillier|Odd] sample names do tend to distract the room.
  - |
    The test environment for {{ subject }} was [down|unreachable|crawling] for most of {{ day }}.
    [What happened|Do we know why]?
    {{ team }} were running a [load test|big import|bulk export] on the same machines without [knowing we were there|telling anyone].
    + A booking sheet would be [crude|old-fashioned|low-tech] but would probably work.
    Did [the testers|people] lose the whole day?
    People used the time to [write up old findings|refresh their scripts|tidy the sample data], so little was wasted.
  - |
    Our retrospective on {{ subject }} filled a wall with [sticky notes|index cards|scribbles] {{ when }}.
    What [came up most|was the main theme]?
    The biggest cluster was about [interruptions|waiting for answers|switching between jobs], followed by [long meetings|unclear tickets].
    On the bright side, everybody [praised|enjoyed|mentioned] [working in pairs|the shorter stand-ups|the quiet mornings].
    + We wrote much the same notes [last time|a quarter ago], if I'm honest.
    [What would break the cycle|So what do we do differently]?
    Trying one small change at a time seems [likelier to last|more realistic] than a list of {{ many }}.
  - |
    I've been [profiling|sampling|poking through] the old customer records for {{ subject }}.
    How [messy|dirty|bad] are they?
    The [phone|postcode|job title] field has been used for [gate instructions|birthday reminders|notes about dogs], among other things.
    I also found {{ few }} spellings of the same company on a single page.
    Can a script [weed|sort] that out?
    Simple rules catch [most|the bulk] of the mess, and the [remainder|leftovers] will need a patient pair of eyes.
    + {{ team }} can often tell at a glance which entry is the real one.
  - |
    The estimates for {{ subject }} were [all over the place|miles apart|wildly spread] when we compared them {{ when }}.
    Why [such a gap|so different]?
    Some of us had [counted|included|allowed for] [testing|documentation|training], and some had pictured only the building.
    + The [argument|discussion] was worth more than the numbers that came out of it.
    Would smaller pieces be easier to [judge|size]?
    Anything we can describe in [one sentence|a line or two] tends to land [close to|near] the guess.
    I'll [slice|split|break] up the {{ few }} vaguest items {{ soon }}.
  - |
    {{ person }} showed me the new [wireframes|sketches|layouts] for {{ subject }} {{ when }}.
    [What's different|What has changed]?
    {{ screen }} has lost its [sidebar|banner|second toolbar], and it [breathes|reads|scans] much better.
    The icons are [handsome|elegant|pretty], though I couldn't guess what {{ few }} of them meant.
    How does it look on a [phone|small screen]?
    On a narrow screen the [table|filter bar|footer] still [spills off the edge|covers the text|wraps badly].
    + Longer words in other languages will [stretch|strain|test] those labels too.
  - |
    The automated tests for {{ subject }} now [run for|need|grind on for] {{ minutes }}.
    [Weren't they|Didn't they use to be] [quick|much faster]?
    Each test [rebuilds|reloads|recreates] the whole database, which was harmless when there were only {{ many }} of them.
    + People have started [skipping them|going for coffee|batching their changes] rather than [wait|sit there].
    Are they at least [reliable|steady]?
    {{ few }} of the tests fail at random, mostly around [midnight|time zones|slow network calls].
    Sharing the set-up between tests looks like the [easiest|cheapest|quickest] win.
  - |
    {{ outsider }} keeps [slipping|tucking|adding] little extras into conversations about {{ subject }}.
    [Such as|What sort of extras]?
    The latest was [a dark theme|an export button|a printable version], mentioned [on the way to the lift|as the call was ending].
    Each request is [small|modest|reasonable] by itself, but I've counted {{ many }} so far.
    + Writing them all on one page [usually|often] [cools|calms] the enthusiasm.
    Have you [said no|pushed back]?
    I've been saying that we'll note the idea, which is [true|honest] as far as it goes.
  - |
    I [drafted|wrote|outlined] the training material for {{ subject }} {{ when }}.
    Is it a [manual|document] or [a video|something livelier]?
    The material is {{ few }} short [exercises|walkthroughs|lessons], each built around something people do every day.
    + Nobody [finished|opened|remembers] the last [hour-long video|sixty-page manual].
    Who's going to [try it out|be the guinea pig]?
    A couple of volunteers from {{ team }} will try it cold while I [sit on my hands|keep quiet|watch].
    The screenshots can wait until {{ screen }} stops changing.
  - |
    The usage chart for {{ subject }} shows a [strange|curious|sharp] [dip|spike] every {{ day }}.
    Is [it real|that real people], or a quirk of the tracking?
    Part of the pattern comes from our own [test accounts|monitoring robot], which nobody had filtered out.
    The rest lines up with [a newsletter|a weekly report|a team meeting] at one large customer.
    + Averages [hide|flatten|smother] that kind of thing completely.
    Can you [split|break] it down further?
    I'll [redraw|rerun] the chart by [customer size|device|region] {{ soon }}.
  - |
    We're still waiting for {{ team }} to [answer|reply to] a question about {{ subject }}.
    Have you [chased|nudged] them?
    I [wandered over|stopped by their desks|rang them] {{ when }}, and they were [swamped|buried|snowed under] but friendly.
    My message had [gone to an old address|landed in a queue that nobody reads|been too long to skim].
    Is anything [blocked|stuck] meanwhile?
    We can carry on with a [stand-in|dummy|rough] version for a few days.
    + Questions that need only a yes or a no come back [far|much] sooner.
  - |
    The security questionnaire for {{ subject }} arrived {{ when }}, all {{ many }} pages of it.
    Is it the same as [last time|the previous one]?
    The questions are [much the same|familiar] but [shuffled|reworded], so we can't simply paste the old answers.
    A whole section asks about [fax machines|backup tapes|the locks on our server room], which we don't have.
    + A bank of stock answers on {{ tool }} would save [hours|a lot of sighing].
    Any [hard ones|real gaps]?
    The question on how long we keep [logs|old exports|deleted files] made me [stop and think|go and check].
  - |
    Our stand-ups on {{ subject }} have [stretched|drifted|swelled] to {{ minutes }}.
    [Where does the time go|What eats the time]?
    Two people [dive|wander|disappear] into a technical detail while the others [study their shoes|read their mail|wait politely].
    + Several of us have started sitting down, which [rather defeats the point|says it all].
    Would [a timer|a written update] help?
    Walking through the board from right to left [worked|kept things short] when {{ team }} tried it.
    The long conversations are [valuable|worth having], just not with an audience.
  - |
    {{ person }} and I paired on a [stubborn|slippery|baffling] bug in {{ subject }} {{ when }}.
    What were the symptoms?
    {{ screen }} [showed|displayed] yesterday's figures, but only for people [with an apostrophe in their name|who had two tabs open].
    Did you [find|get to] the cause?
    After {{ minutes }} we traced the fault to a cache that was [never emptied|keyed on the wrong field].
    The fix is one line, and the comment explaining it is {{ few }}.
    + Explaining a problem aloud [solves|cracks] it surprisingly often.
  - |
    I had a look at how [competitors|other firms|a few rivals] approach things like {{ subject }}.
    [Anything worth borrowing|Are they ahead of us]?
    The best of them [ask for very little up front|explain each step in one line|let people try before signing up].
    The worst made me [confirm my address|dismiss a pop-up|prove I was human] {{ few }} times.
    + Their brochures always look [better|glossier] than the real product, and so do ours.
    Did you [keep|save] screenshots?
    The screenshots are on {{ tool }}, with my [rude|frank|rough] remarks alongside.
  - |
    The wording on {{ screen }} came up again while we were [discussing|going over] {{ subject }}.
    What's [wrong with it|the complaint]?
    The error message [says only that something went wrong|blames the user|quotes an internal name], which helps nobody.
    + Support staff can recite that message [in their sleep|from memory].
    Do you have [something better|an alternative]?
    I've written {{ few }} versions that say what happened and what to try next.
    Reading them aloud to {{ team }} should show which one sounds [human|least like a robot].
  - |
    The workshop on {{ subject }} drew {{ many }} people {{ when }}, half of them [remote|on video].
    Did the mix [work|come off]?
    The remote half [couldn't read|couldn't see] the flip chart, so we switched to a shared [page|canvas] after the break.
    Small groups got [far more|much more] out of the quiet people than the open floor did.
    + The warm-up game was [less painful|shorter|more fun] than I had [dreaded|expected].
    What happens to all the [ideas|output]?
    I'm sorting the ideas into themes, and {{ few }} clear ones are [emerging|showing] already.
  - |
    I [measured|timed|checked] how fast the pages for {{ subject }} load on [an old phone|hotel wifi|a cheap tablet].
    [How slow|Do I want to know]?
    {{ screen }} needed {{ many }} seconds before anything could be [tapped|read].
    Most of the wait is one [enormous photograph|unused font|tracking script].
    + Everything feels instant on our own machines, which is how these things [slip by|go unnoticed].
    Is there a quick [remedy|way to help]?
    Loading the text first would make the page usable [almost at once|in a blink].
  - |
    We interviewed {{ few }} candidates {{ when }} and used {{ subject }} as the [discussion exercise|case study].
    How did they [do|handle it]?
    The strongest [asked|wanted to know] what the customers needed before [proposing|drawing] anything.
    Another spotted a gap in {{ paper }} that none of us had [seen|noticed].
    + The exercise may be a little [long|heavy] for {{ minutes }}.
    Have you written up your [impressions|notes]?
    We each write our impressions separately, so that the loudest voice doesn't [set the tone|sway the others].
  - |
    The documentation for {{ subject }} has [drifted away from|fallen behind] what the software does.
    How did you [find out|notice]?
    I followed the set-up guide on a clean machine {{ when }} and [came unstuck|hit a wall] at step {{ few }}.
    The missing step is one that we all do [by habit|without thinking].
    + Guides stay fresher when they live [beside the code|where people already work].
    Did you mend it as you went?
    I patched the [worst|obvious] parts and left [question marks|notes in the margin] on the rest.
