description: records from a software company's support desk
nouns: [ticket, case, account, escalation, request, complaint, enquiry, upgrade, installation, subscription,
  renewal, integration, migration, investigation, trial, onboarding, rollout, contract, deployment, query,
  workaround, patch, licence, setup, import, export, review, claim, dispute, pilot, activation, configuration,
  repair, replacement, recovery, assessment, audit, conversion, consultation, extension, restore, referral]
pools:
  team: [the second-line team, the billing team, the weekend shift, the product team, the engineering team, the field team]
  tool: [the ticket system, the knowledge base, the support console, the customer portal, the wiki]
  paper: [the case summary, the troubleshooting guide, the reply template, the call notes, the help article]
  outsider: [the customer, the reseller, the customer's administrator, the customer's office manager]
  device: [laptop, tablet, phone, desktop, thin client]
  feature: [the report builder, the calendar view, the bulk editor, the search panel, the inbox, the mobile app]
forms:
  - {title: "Ticket thread on {{ subject }}", layout: comments}
  - {title: "Triage meeting on {{ subject }}", layout: meeting}
  - {title: "Support call about {{ subject }}", layout: call}
  - {title: "Support chat about {{ subject }}", layout: chat}
  - {title: "E-mail about {{ subject }}", layout: email}
  - {title: "Shift log for {{ subject }}", layout: log}
topics:
  - |
    One of the users behind {{ subject }} [keeps getting|is forever being] sent back to the sign-in page.
    Does it happen in a private window [too|as well]?
    A private window [works|behaves] perfectly, which points to [a stale cookie|a browser extension|a saved password].
    The clock on their {{ device }} also turned out to be {{ minutes }} [fast|slow].
    + A wrong clock makes our sessions look expired the moment they [begin|are issued].
    Are they [in|able to work] now?
    They are working in a second browser for now and [sound|seem] [cheerful|calm|patient] enough.
  - |
    The screenshot that came in for {{ subject }} is a photo of a monitor, [shot|snapped] [from across the room|at a steep angle|with the flash on].
    Can you [read|make out] the error?
    I can make out [the first word|a red triangle|half of a heading] and a reflection of [the window|somebody's lanyard].
    + Our instructions for capturing the screen assume a keyboard that few people still have.
    What did you [write back|ask for]?
    I asked them to [paste the message as text|read the message out to me], and explained why the exact words matter.
  - |
    I finally [reproduced|managed to trigger] the fault described in {{ subject }} {{ when }}.
    What was the [trick|missing ingredient]?
    {{ feature }} only misbehaves when [the list is empty|a name ends in a space|the page is zoomed in].
    I had tried {{ many }} times on our tidy sample data without a [flicker|hint] of trouble.
    + Real customers' data is always [stranger|more inventive] than ours.
    Has {{ team }} got the steps?
    I wrote the steps out and attached a short [recording|clip], so nobody should need to guess.
  - |
    {{ outsider }} says that our e-mails about {{ subject }} never [arrive|turn up|reach them].
    [What do our logs say|Are they bouncing]?
    Our side shows every message as accepted by their mail server within [seconds|a minute].
    {{ few }} of the messages were eventually found in a quarantine folder that only their [IT people|administrators] can see.
    + Their filter seems to dislike [our logo|links with long addresses|the word urgent].
    Is there a way round it?
    Plain text gets through, so I'm writing to them without any [formatting|pictures] for the moment.
  - |
    I had a screen-sharing session about {{ subject }} {{ when }} that lasted {{ minutes }}.
    Did you see the problem [happen|for yourself]?
    {{ feature }} behaved [impeccably|beautifully|perfectly] the entire time, to the caller's great [annoyance|embarrassment].
    I did notice that they reach the page through an old bookmark, which skips a step.
    + Watching someone work [reveals|tells us] more than a dozen written replies.
    What if it comes back?
    They will jot down the time and what they had just clicked, so that we can find the moment in the logs.
  - |
    A spreadsheet sent in for {{ subject }} fails to load at about row {{ many }}.
    What's [special about|wrong with] that row?
    One cell contains [a line break|a stray quotation mark|an invisible character], probably pasted from [a web page|an e-mail].
    Our message says only that the file is invalid, which is [true but useless|no help to anyone].
    + Naming the row in the message would spare us {{ few }} conversations a week.
    Did you [clean|mend] the file for them?
    I sent back a cleaned copy with the [offending|guilty] cell [highlighted|marked in yellow].
  - |
    The latest message on {{ subject }} was written [entirely in capitals|at two in the morning|with some heat].
    [Is the anger fair|Do they have a point]?
    They have had to tell their story {{ few }} times over, so I would be [cross|short-tempered|fed up] too.
    I rang instead of writing, and [mostly|simply] listened for the first few minutes.
    How did it end?
    By the end we were chatting about [their allotment|the weather|football], and they had [sent the logs|offered to test for us].
    + Reading the whole history before replying [prevents|avoids] most of that friction.
  - |
    {{ feature }} is [slow|sluggish|crawling] for the people in {{ subject }}, but only [after lunch|first thing in the morning].
    Do other customers see the same?
    Our own graphs are flat, and nobody else on that server has [noticed|complained].
    Their office runs [a backup|virus scans|video training] over the same connection at about that hour.
    + A quick test on a phone's hotspot would [separate|tell apart] their network from our service.
    Have you suggested that?
    They have promised to try a different connection {{ soon }} and time the page with a stopwatch.
  - |
    The help article that I linked in {{ subject }} shows menus that [no longer exist|have since been renamed].
    How [old|stale] is it?
    The pictures are at least {{ few }} versions old, yet the page is among our most [visited|read].
    {{ outsider }} spent {{ minutes }} looking for a tab that isn't there.
    + Words age more [slowly|gracefully] than screenshots do.
    Can we edit it ourselves?
    Anyone on the desk can edit, so I've [rewritten|refreshed] the steps and asked {{ person }} to try them.
  - |
    Somebody in {{ subject }} has a new phone and can no longer get past the second sign-in step.
    Did they keep their recovery sheet?
    The recovery sheet was saved, [sensibly enough|with perfect logic], on the old phone.
    I went through the identity questions, which they found [tiresome|a bit much] but [understood|put up with].
    + Callers in a great hurry are the very ones with whom we should [slow down|be most careful].
    Is there anything we could do to prevent it?
    A nudge to add a second device would head off [a lot|most] of these calls.
  - |
    Printouts from {{ feature }} lose their right-hand column, according to the notes on {{ subject }}.
    Is it the paper size?
    Their printer defaults to a slightly narrower sheet than our layout [expects|assumes].
    Choosing [landscape|fit to page] brings the column back, though the type gets [tiny|rather small].
    + I'm always [surprised|amazed] by how many people print that screen.
    Why do they need it on paper?
    The sheet is pinned up [in a workshop|in a kitchen|by a loading door], where nobody has a {{ device }}.
  - |
    The queue was [busy|heaving|lively] {{ when }}, and {{ few }} of the new messages were really about {{ subject }}.
    From the same person?
    Different colleagues at one firm each wrote in, none of them knowing about the others.
    I [linked|cross-referenced] the messages so that everyone gets the same answer at the same moment.
    + Two slightly different answers from us would [cause|start] an argument in their office.
    Could the form warn them?
    The form could show what their colleagues have already sent, if {{ team }} [think it is safe|can find the time].
  - |
    What looked like a bug in {{ subject }} is really a wish for something that {{ feature }} has never done.
    What are they [trying|hoping] to do?
    They want to [colour rows by urgency|hide weekends|save a filter for the whole office], and had assumed the option was broken.
    I showed them a roundabout way that needs {{ few }} extra clicks.
    + The same wish comes up about once a [week|fortnight].
    Does the product side hear about these?
    I pass each one along in the customer's own words, which [carry|have] more weight than my summary.
  - |
    Appointments mentioned in {{ subject }} are showing up an hour [early|late] for some people.
    Only some?
    The affected people all set up their profiles while [travelling|on a course abroad], and the time zone stuck.
    One of them has been [arriving early|apologising] for weeks without knowing why.
    + The setting is {{ few }} menus deep, under a heading that nobody would [guess|think to open].
    Will old entries shift when they change it?
    I tried the change on a test profile, and existing entries [stay correct|come out right].
  - |
    The log bundle for {{ subject }} [arrived|came through] at last, and it is [enormous|vast|huge].
    Have you found anything in it?
    Most of the file is one harmless warning, repeated every [second|few seconds] since the spring.
    With that noise filtered out, {{ few }} timeouts stand out, all just after the {{ device }} wakes from sleep.
    + The app may be trying to sync before the network is [ready|back].
    Is that enough to go on?
    {{ person }} thinks the pattern is [suggestive|promising] and would like one more sample.
  - |
    We've heard nothing back on {{ subject }} since I asked for more detail {{ when }}.
    Perhaps the problem went away?
    Silence can mean that all is well, or that they have [given up on us|gone on holiday|found a horrible workaround].
    My last message did ask {{ few }} questions at once, which may have put them off.
    + The automatic reminder reads as if [a parking warden|a robot with a grudge] wrote it.
    Will you try the phone?
    I'll ring {{ soon }} and ask only the one question that [matters|counts] most.
  - |
    A satisfaction survey came back for {{ subject }} with one star and the comment ["excellent, thank you"|"very helpful"|"brilliant service"].
    Did they read the scale backwards?
    I suspect so, since the stars run [right to left|downwards] on a small screen.
    + We get {{ few }} or so of those a month, and they [dent|drag down] the average.
    Do you ever ask them to redo it?
    Pestering a happy customer about a form seems the quickest way to make an unhappy one.
  - |
    A user in {{ subject }} can see {{ feature }} but finds every button greyed out.
    What role do they have?
    They belong to two groups, and the stricter group [wins|prevails] without saying so.
    Their administrator had [copied|cloned] the profile of someone who left [years ago|last winter].
    + A hint on the grey button would explain the whole thing in a line.
    Can we change the groups from our end?
    We [shouldn't|don't] touch their permissions, so I sent the administrator {{ few }} numbered steps.
  - |
    The messages in {{ subject }} are coming to us through machine translation.
    Is the meaning getting through?
    Mostly we understand each other, although {{ feature }} has become ["the angry cupboard"|"the little window of lists"].
    I'm keeping my sentences short and [avoiding|leaving out] idioms and jokes.
    + Pictures with arrows [survive|travel] better than any wording.
    Does anyone here speak the language?
    Someone in {{ team }} does, and has offered to sit in on a call for {{ minutes }}.
  - |
    A folder of records seemed to have vanished, according to a [panicky|breathless|worried] note on {{ subject }}.
    Was anything really [lost|deleted]?
    Everything was still there, hidden by a filter that had been left on since {{ day }}.
    The only sign of the filter is a [tiny|faint] dot beside the search box.
    + I've been fooled by that dot myself, in the middle of a demonstration.
    How did they react?
    They were [relieved|sheepish|delighted], and I assured them that it happens to [everybody|the best of us].
  - |
    The chatbot had a go at {{ subject }} before any of us saw it.
    Did it [help|do any good]?
    The bot [recommended|offered] the same article {{ few }} times and then wished them a wonderful day.
    To its credit, it collected the version and the type of {{ device }}, which saved me a round of questions.
    + People have learnt to type the word human straight away.
    Can we teach it to give up sooner?
    There is a setting for patience, and {{ team }} are [experimenting with|looking at] it.
  - |
    A script that the customer wrote is at the [heart|bottom] of {{ subject }}.
    What does the script do?
    The script asks our service for the entire list every [second|two seconds] and gets turned away for asking too often.
    Its author left the firm, and the others are [afraid|reluctant] to open the file.
    + Asking only for what has changed would cut the traffic to a trickle.
    Are we allowed to help with their code?
    I sent an example of {{ many }} lines, with a friendly warning to try it on a copy first.
  - |
    Attachments for {{ subject }} [stall|stick|give up] just before the upload finishes.
    How big are the files?
    The files are scans made at the highest quality, so a single page is larger than our whole manual.
    Their proxy [cuts|drops] any connection that stays open beyond a couple of minutes.
    + A lower setting on the scanner would look no different on screen.
    Have they tried that?
    A trial page went through in {{ few }} seconds, and they are redoing the rest {{ soon }}.
  - |
    {{ outsider }} sent a [thank-you card|kind note|tin of biscuits] after our last call about {{ subject }}.
    What did we do to deserve it?
    I mentioned a keyboard shortcut in passing, and it apparently saves them {{ minutes }} a day.
    + The things we think are trivial often [matter|count] most at the other end.
    Should we collect tips like that somewhere?
    One tip at the foot of each reply might be [welcome|useful], provided we change it [often|every week].
