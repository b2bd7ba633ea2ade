description: records from an operations team that looks after online services
nouns: [incident, investigation, postmortem, failover, rollback, patch, upgrade, migration, drill, review,
  recovery, restore, rebuild, cutover, deployment, audit, cleanup, mitigation, remediation, inspection, rehearsal,
  exercise, replacement, rollout, hotfix, repair, inquiry, assessment, overhaul, refit, expansion, changeover,
  backfill, reindex, switchover, consolidation, retrofit, benchmark, analysis, simulation, renewal, refresh]
pools:
  team: [the network team, the database team, the platform team, the security team, the night shift, the storage team]
  tool: [the runbook wiki, the alert console, the change calendar, the incident tracker, the shared drive]
  paper: [the runbook, the timeline, the incident summary, the recovery checklist, the status update]
  outsider: [the hosting provider, the hardware vendor, the network carrier, the auditor]
  service: [the login service, the search cluster, the payment gateway, the image server, the mail relay,
    the reporting database, the job scheduler, the public API]
forms:
  - {title: "Incident bridge on {{ subject }}", layout: call}
  - {title: "Operations meeting on {{ subject }}", layout: meeting}
  - {title: "Operations channel on {{ subject }}", layout: chat}
  - {title: "On-call log for {{ subject }}", layout: log}
  - {title: "Incident report for {{ subject }}", layout: notes}
  - {title: "E-mail about {{ subject }}", layout: email}
topics:
  - |
    A disk on {{ service }} [filled up|ran out of space] {{ when }} while we were busy with {{ subject }}.
    What was [eating|using] the space?
    Verbose logging had been left on after some [debugging|experiment], and the files were never rotated.
    The warning did fire, but into a channel that [everyone has muted|was archived long ago].
    + An alert on the rate of growth would give us [hours|days] of notice rather than minutes.
    Did users notice?
    Writes failed for about {{ minutes }}, though most clients retried [quietly|without complaint].
  - |
    The pager went off {{ few }} times last night over things connected with {{ subject }}.
    Were any of the alerts real?
    Each alert cleared by itself before I had [found my glasses|opened the laptop|got downstairs].
    The threshold on {{ service }} sits just below what the nightly batch [normally|always] reaches.
    + After enough false alarms, people start sleeping through the true ones.
    Could it wait a few minutes before paging?
    I replayed a month of data with a longer window, and only the genuine trouble [showed up|came through].
  - |
    While going through {{ subject }}, I found a certificate on {{ service }} that is close to expiring.
    Isn't renewal automatic?
    The renewal job runs [faithfully|happily] every night, but the process never reloads the new file.
    Frequent restarts had been hiding the gap until things became [stable|quiet].
    + Checking from outside, as a browser would, catches that whole family of mistakes.
    Are there others like it?
    A quick scan turned up {{ few }} more, mostly on [internal tools|forgotten test machines].
  - |
    I've been piecing together the sequence of events for {{ subject }} from [chat messages|logs] and memory.
    Do the sources line up?
    One machine logs in local time and the rest in universal time, so effects kept [preceding|coming before] their causes.
    Once the clocks were aligned, a gap of {{ minutes }} appeared in which everyone thought someone else was looking.
    + Memory [compresses|rearranges] a stressful hour remarkably.
    Would a scribe have helped?
    Even rough notes typed at the time are worth more than a careful [reconstruction|account] afterwards.
  - |
    Response times on {{ service }} [climbed|crept up|doubled] during the work on {{ subject }}.
    Across the board, or just the slowest requests?
    The median barely moved, while the slowest requests went from a blink to {{ many }} seconds.
    Traces show them all queueing for the same small pool of connections.
    + A bigger pool might only [shift|push] the queue to the database.
    What's tying up the connections?
    One [report|export] keeps its connection open while it [formats|compresses] the output, which it needn't do.
  - |
    We tried restoring a backup of {{ service }} {{ when }}, as practice for {{ subject }}.
    Did it [come back|work]?
    The data came back intact, but the copy ran {{ few }} times slower than {{ paper }} claims.
    The instructions for unlocking the archive were stored [inside the archive|on the system we were pretending had died].
    + An untested backup is really just a [hope|rumour].
    Where are the instructions now?
    A printed copy is in the safe, next to [a torch|the spare keys] and some very old [biscuits|tapes].
  - |
    A brief blip on {{ service }} turned into a [stampede|flood] {{ when }}, which is relevant to {{ subject }}.
    How did a blip do that?
    Every client retried at the same instant, and then again exactly one second later.
    The graph looks like a [comb|row of fence posts], with each spike taller than the last.
    + A little randomness in the delay would [smooth|spread] the whole thing out.
    How did it calm down?
    We let traffic back in a [tenth|slice] at a time, over about {{ minutes }}.
  - |
    The main dashboard stayed [green|reassuringly green] all through the [wobble|bad patch] that we saw during {{ subject }}.
    How is that possible?
    The health check only asks whether {{ service }} is running, and it was running [beautifully|briskly] while returning errors.
    We first heard from {{ team }}, who had tried to use the thing.
    + A probe that behaves like a real user would have [complained|shouted] at once.
    Is one hard to write?
    A basic probe is an afternoon's work, and the [fiddly|awkward] part is cleaning up its test data.
  - |
    Name lookups were [flaky|failing now and then] {{ when }}, which confused our checks on {{ subject }}.
    Was it every machine?
    Only machines that used the second resolver were affected, so about half of our attempts [worked|succeeded].
    That resolver was still [serving|remembering] an address that we had stopped using on {{ day }}.
    + Some of our older programs look a name up once and believe the answer for ever.
    Did flushing the cache do it?
    A flush cured the resolver, and {{ service }} needed a restart [as well|on top].
  - |
    Memory use on {{ service }} has been rising in a [neat|steady|perfect] slope since we began watching it for {{ subject }}.
    How long until it falls over?
    At this rate the process would last about {{ few }} days, and routine releases usually restart it sooner.
    A heap snapshot shows [thousands|a mountain] of small objects that remember every request ever seen.
    + A long weekend with no releases is when that would bite.
    Can you reproduce it off production?
    Replaying {{ minutes }} of traffic on my own machine gives the same slope in miniature.
  - |
    I followed {{ paper }} for {{ subject }} to the letter {{ when }}, pretending to know nothing.
    How far did you get?
    Step {{ few }} says to restart the usual things, which is [no help|cold comfort] at three in the morning.
    Another step links to a page that links straight back.
    + Commands that can be pasted, with the expected output underneath, are what a tired person needs.
    Was any of it good?
    The opening section on how to tell whether users are affected is [excellent|a model of clarity].
  - |
    An engineer from {{ outsider }} came to look at the racks {{ when }} in connection with {{ subject }}.
    Did they find anything?
    One [fan|power supply] had been [failing|grumbling] quietly for weeks behind a blanking panel.
    Both power leads of one switch were also plugged into the same strip.
    + The labels on those cables describe a room that [no longer exists|we left years ago].
    Was anything switched off?
    The parts were swapped live in {{ minutes }}, and the graphs show no [trace|sign] of it.
  - |
    The wording of our public updates came up while we were [reviewing|discussing] {{ subject }}.
    What was the objection?
    We wrote that some users might be seeing delays, at a point when {{ service }} was plainly [unusable|down].
    Customers told {{ team }} that the understatement annoyed them more than the fault.
    + People mainly want to know when they will next hear from us.
    Would ready-made sentences help?
    I've drafted {{ few }} plain ones, since nobody writes well with alarms going off.
  - |
    Two servers that should be identical behaved differently during our checks for {{ subject }}.
    What did a comparison show?
    One has a kernel setting that somebody changed [by hand|directly] during an old emergency.
    The tweak is actually an improvement, and it would have vanished at the next rebuild.
    + A nightly comparison against the stored configuration would flag such [drift|strays].
    How many machines have you checked?
    I've been through {{ many }} so far and found {{ few }} small differences.
  - |
    The queue in front of {{ service }} backed up {{ when }}, just as we were looking at {{ subject }}.
    Had the workers died?
    The workers were alive and all [choking on|retrying] the same malformed message.
    Once that message was set aside, the backlog drained in {{ minutes }}.
    + After a few failures a message ought to go to a side queue by itself.
    Was anything processed twice?
    A handful of people got the same notification twice, and one wrote in to [say thank you twice|point it out].
  - |
    The call about {{ subject }} had {{ many }} people on it at one point.
    Were they all needed?
    About {{ few }} were working, and each newcomer asked for a summary from the beginning.
    Things improved once we pinned a running summary at the top of the channel.
    + Senior people mean well, but their [silent presence|arrival] makes everyone type more slowly.
    Would a separate channel for onlookers work?
    {{ team }} give onlookers a separate channel and [swear by it|say it halves the chatter].
  - |
    A query against {{ service }} went from instant to [glacial|painful] overnight, and I noticed it while checking {{ subject }}.
    Had anything been released?
    No code had changed, but the table had grown just enough for the planner to [abandon|ignore] its index.
    Refreshing the statistics brought the old speed back [at once|within seconds].
    + Our test database is far too small ever to show that behaviour.
    Could it flip again?
    The same thing could recur, so I've added the query to the ones that we time every hour.
  - |
    The load test for {{ subject }} ran {{ when }} and reached {{ few }} times our usual peak.
    What gave way first?
    The first casualty was the machine generating the load, which was [humbling|a little embarrassing].
    With more generators, {{ service }} slowed gently instead of collapsing.
    + Synthetic users are much better behaved than real ones, who [hammer the refresh key|all arrive at once].
    Did it recover when the load stopped?
    Everything was back to normal within {{ minutes }}, with no restarts.
  - |
    My emergency access didn't work when I needed it for {{ subject }} {{ when }}.
    Had it expired?
    The account locks itself after a month without use, and emergencies are [thankfully|usually] rarer than that.
    {{ person }} read commands to me over the phone until the lock was lifted.
    + A test sign-in at the start of every on-call week would show that up in daylight.
    How much time did it cost?
    We lost roughly {{ minutes }}, much of it listening to [waiting music|a recorded apology].
  - |
    {{ outsider }} had a wobble of their own {{ when }}, in the middle of our work on {{ subject }}.
    Did their status page admit it?
    Their page showed all clear for {{ minutes }} while their users compared notes in public.
    We learnt that {{ service }} waits for ever on one of their calls, with no timeout at all.
    + I hadn't realised that we depended on them for that.
    Could we carry on without the call?
    The call only fetches [a logo|a suggestion list|a greeting], so we could [happily|easily] skip it.
  - |
    We had a near miss during {{ subject }}, when a command meant for staging was typed into a production window.
    Did it run?
    A spelling mistake stopped the command, which is not a safeguard that I'd care to rely on.
    The two windows look exactly alike apart from one letter in the prompt.
    + I'm glad that it was mentioned openly, since any of us could have done the same.
    Would colour help?
    I've turned my production prompt a [violent|lurid|bright] [red|orange], and the snippet is on {{ tool }}.
  - |
    An old scheduled job [surfaced|came to light] while I was mapping things out for {{ subject }}.
    What does it do?
    Every {{ day }} the job copies a file from {{ service }} to a machine that I can't find in any inventory.
    The only comment in the script says [temporary|do not remove|ask me first].
    + Pausing it and waiting for a scream is the traditional method.
    Does anything read the file?
    The access log shows one reader, and I'm asking {{ team }} whether it is theirs.
  - |
    Traffic to {{ service }} [tripled|jumped] {{ when }}, and at first we blamed {{ subject }}.
    Was it an attack?
    The source was [a search crawler|a customer's dashboard] stuck in a loop on our calendar pages.
    The thing had paged forward several centuries by the time we [spotted|noticed] it.
    + The cache coped better than I would have [guessed|dared hope].
    Did you block it?
    We slowed it down and sent a polite note, which was answered within {{ minutes }}.
  - |
    People are looking [tired|worn|a bit grey] after the late nights around {{ subject }}.
    Is anyone getting time off?
    {{ person }} slept until noon {{ when }} and came back a different person.
    Most of our slips happen after the [fourth|fifth] hour on a call.
    + Nobody likes to be the first to say that they need a break.
    What would make that easier?
    A timer that prompts a pause every ninety minutes would make resting the default.
