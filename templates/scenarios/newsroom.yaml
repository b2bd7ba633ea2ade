description: records from a regional news agency
nouns: [investigation, series, feature, profile, podcast, documentary, supplement, newsletter, column, interview,
  story, package, campaign, survey, poll, special, dossier, report, explainer, retrospective, bulletin, project,
  assignment, edition, guide, gallery, essay, review, inquiry, broadcast, debate, briefing, digest, analysis,
  redesign, relaunch, shoot, segment, programme, chronicle, portrait, preview]
pools:
  team: [the picture desk, the night desk, the data desk, the copy desk, the audience team, the video unit]
  tool: [the editing system, the picture library, the news diary, the shared drive, the cuttings archive]
  paper: [the running order, the outline, the research file, the interview list, the style sheet]
  outsider: [the press officer, the freelancer, the syndication partner, the printer's representative]
  source: [a retired teacher, a market trader, a former inspector, a bus driver, a night nurse, a local historian]
  place: [the high street, the market quarter, the old town, the station quarter, the northern estates, the harbour]
forms:
  - {title: "Editorial conference on {{ subject }}", layout: meeting}
  - {title: "Desk call about {{ subject }}", layout: call}
  - {title: "Newsdesk chat about {{ subject }}", layout: chat}
  - {title: "Editor's memo on {{ subject }}", layout: email}
  - {title: "Reporter's notebook for {{ subject }}", layout: log}
  - {title: "Wire round-up filed for {{ subject }}", layout: wire, topics: [stories]}
layouts:
  wire:
    open:
      - "[REGIONAL NEWS IN BRIEF|AROUND THE REGION|LOCAL ROUND-UP]\nBy {{ host }}\nMoved at {{ clock }} for {{ subject }}"
    close:
      - "([Additional reporting|Pictures|Research] by {{ guest }})"
      - "[ENDS|MORE FOLLOWS|Pictures available.]"
topics:
  - |
    I spent {{ minutes }} with {{ source }} {{ when }}, gathering material for {{ subject }}.
    Were they any good?
    The answers were [stiff|guarded|wooden] until I closed my notebook, and then the stories poured out.
    The best line came on the doorstep as I was [leaving|putting my coat on].
    Can we use it?
    I read the line back to them, and they are happy to be quoted by name.
    + A second visit nearly always [yields|brings] more than the first.
  - |
    The opening of {{ subject }} still isn't [working|right|singing].
    What's the matter with it?
    The draft clears its throat for {{ few }} paragraphs before a human being appears.
    There is a scene in {{ place }}, far down, that would make a much better way in.
    + Whatever you told me first in the kitchen is probably your opening.
    How much is it over length?
    The piece is about a [third|quarter] too long, and my favourite passage is the obvious cut.
  - |
    The pictures for {{ subject }} came in {{ when }}, about {{ many }} usable frames.
    Is there a main image among them?
    One shot of {{ source }} by a window is [lovely|striking|the clear winner], though it is upright and the slot is wide.
    The rest lean heavily on people [pointing at things|folding their arms].
    + Cropping for phones will lose whatever is at the edges.
    Do we have names for the captions?
    We have everyone but a man in a [green hat|yellow jacket], and the photographer is asking around.
  - |
    Our records request for {{ subject }} has produced {{ many }} pages, largely blacked out.
    Is anything left to read?
    The page numbers survive, along with a lively exchange about [sandwiches|a parking space].
    One attachment is mentioned {{ few }} times but wasn't included.
    + Asking for a named document tends to work better than asking for everything.
    Will you go back to them?
    I'm writing a narrower request {{ soon }}, in my most courteous manner.
  - |
    The lawyer read a draft of {{ subject }} {{ when }} and had {{ few }} queries.
    Anything fatal?
    The queries are mostly about adjectives that suggest more than our notes can show.
    One sentence places two true facts so close together that readers would infer a third.
    + Plainer wording usually hits harder anyway.
    Has everyone mentioned had a chance to respond?
    Each has had the points in writing, and I've kept a note of every attempt to reach them.
  - |
    The data for {{ subject }} arrived as photographs of printed tables.
    Can software read them?
    Software gets most of it, but confuses [ones with sevens|threes with eights] wherever the page was creased.
    {{ person }} and I each typed a sample separately and compared the results.
    + Districts were redrawn partway through, so the early years won't compare neatly.
    Is there a story in the numbers?
    There may be a story in the numbers, though I want a statistician to try knocking it down first.
  - |
    I stood in {{ place }} for {{ minutes }} {{ when }}, asking passers-by about the theme of {{ subject }}.
    Did many stop?
    About one in {{ few }} stopped, and several of those wanted directions.
    People waiting for a bus were much the most talkative.
    + A weekday morning gives us pensioners and pushchairs and nobody else.
    Will you go out again?
    I'll try the evening crowd {{ soon }}, with a better umbrella.
  - |
    We've been trying out headlines for {{ subject }} and have {{ many }} on the board.
    Is there a favourite?
    The desk loves a pun that nobody under fifty [understands|will recognise].
    The plainest version did best when we showed a few to {{ team }}.
    + A headline that promises more than the piece delivers only makes readers cross.
    Does the plain one fit?
    The plain one is {{ few }} characters too long for a phone screen, so the tinkering goes on.
  - |
    The audio recorded for {{ subject }} has [a fridge|a ticking clock|an ice-cream van] all the way through it.
    Can it be cleaned up?
    Filtering removes the noise but leaves the speaker sounding as if under water.
    A backup on my phone, which was lying on the table, is oddly better.
    + Wearing headphones during the interview is the only real cure.
    Did you record any background sound?
    I have a good minute of {{ place }}, with gulls, to cover the joins.
  - |
    An anonymous tip about the topic of {{ subject }} came through the letterbox {{ when }}.
    Does it look credible?
    The writer knows the internal jargon, but plainly has a grudge as well.
    {{ few }} of the details can be checked against public papers, so I'm starting with those.
    + A grudge doesn't make a person wrong, only selective.
    Is there any way to reply?
    There is no address, just a promise to write again and some remarkable underlining.
  - |
    I went down to the basement {{ when }} to read old cuttings for {{ subject }}.
    Had we covered it before?
    We ran much the same piece a generation ago, with nearly the same quotation from the council.
    The envelopes are filed under headings that made sense to one librarian long since retired.
    + Some of the people in those photographs may still live nearby.
    Could we trace one?
    {{ source }} thinks that they recognise a face and is making enquiries.
  - |
    The chart for {{ subject }} is [handsome|beautiful|clever], but {{ few }} people have misread it in the same way.
    What do they get wrong?
    They assume that darker means better, and we meant the opposite.
    The key is also so far from the lines that the eye has to commute.
    + A title that states the finding would do half the work.
    Would plain bars be too dull?
    {{ team }} mocked up plain bars, and everybody understood them at a glance.
  - |
    {{ outsider }} has finally answered our questions for {{ subject }}.
    Does the answer say anything?
    The statement runs to {{ few }} paragraphs and addresses a question that we didn't ask.
    A much franker explanation followed by phone, with a request not to quote it.
    + Terms like that need settling before the conversation starts.
    Will you press them?
    I've sent the original question again, on its own, in a single line.
  - |
    Our call for readers' experiences for {{ subject }} has drawn {{ many }} replies.
    Are they usable?
    Several are [moving|vivid|very funny], and one is a poem in {{ few }} parts.
    Almost all come from {{ place }}, so we are missing a good deal of the region.
    + A card in the library and the launderette reaches people who never see our site.
    Are you answering them all?
    Everyone gets a personal reply, and I ring before quoting a word.
  - |
    The checking of {{ subject }} is about halfway through, line by line with a [ruler|highlighter].
    What needs the most care?
    Names and job titles need the most care, since one family spells its surname two ways.
    A much-repeated statistic leads back through {{ few }} articles to no study at all.
    + The facts that everybody knows are the ones that nobody looks up.
    Are the recordings easy to find?
    Each quotation has a time mark beside it, for which the checker has [blessed|thanked] me.
  - |
    I sat through a council committee {{ when }} in the hope of something for {{ subject }}.
    Was it worth it?
    The useful item came last, after {{ minutes }} on the colour of [litter bins|park benches].
    I was the only person in the public seats apart from {{ source }}.
    + The interesting material is generally in an appendix.
    Did anyone talk afterwards?
    Two members were chatty in the car park, and I have their numbers now.
  - |
    A video clip is circulating that would suit {{ subject }}, if it is genuine.
    What makes you hesitate?
    The trees in the clip are in full leaf, and the ones in {{ place }} are bare.
    A reverse search finds a similar frame posted {{ few }} years ago.
    + The person who shared it most widely is seldom the one who filmed it.
    Have you reached the uploader?
    I've sent a message asking for the original file, and heard nothing yet.
  - |
    The audience figures for pieces like {{ subject }} show where people stop reading.
    Where do we lose them?
    A good many leave at the first [advertisement|block of background|long quotation].
    Those who get past that point tend to stay to the very end.
    + Our most loyal readers arrive from the morning e-mail, before seven.
    Do subheadings help?
    Subheadings seem to help on phones, as long as they say something.
  - |
    A small war has broken out on {{ team }} over a hyphen in {{ subject }}.
    What does the style book say?
    The style book gives one form on one page and the other form {{ few }} pages later.
    Both camps have brought dictionaries in from home.
    + Readers do write in about these things, usually in fountain pen.
    Can the sentence be reworded?
    Rewording would avoid the question entirely, which both sides regard as cowardice.
  - |
    One person we spoke to for {{ subject }} is nervous about being recognised.
    What could give them away?
    Their job and their street together would identify them to any neighbour.
    I talked them through how long things stay online, and they are thinking it over.
    + Photographs of hands reveal more than people suppose, especially rings.
    Does the piece depend on them?
    The piece would stand without them, so there is no need for any pressure.
stories:
  - |
    Shopkeepers near {{ place }} were mopping up {{ when }} after a water main burst beneath the pavement.
    Engineers needed {{ minutes }} to find the valve, which had been [tarred over|hidden under a planter].
    About {{ many }} homes were left with [low pressure|cloudy water] for several hours.
    "I opened the door and my doormat floated past," said {{ source }} who lives nearby.
  - |
    [A swan|An escaped goat|A runaway pony] brought traffic to a standstill near {{ place }} {{ when }}.
    Drivers waited for {{ minutes }} while {{ few }} officers tried to coax the animal aside with [bread|apples|a sandwich].
    Nobody was hurt, and a vet described the creature as [healthy and unrepentant|entirely calm].
  - |
    Volunteers pulled {{ many }} [shopping trolleys|bicycles|traffic cones] from the canal during a clean-up {{ when }}.
    Other finds included [a typewriter|an empty safe|a set of bagpipes] and a quantity of cutlery.
    Organisers said that [kingfishers|otters|dragonflies] had been seen on the stretch for the first time in years.
    Anyone wishing to help next time is asked to bring boots.
  - |
    A library book has come back to the branch in {{ place }} some {{ many }} years late.
    The volume, a guide to [beekeeping|time management|improving the memory], was found during a house clearance.
    Staff said that it was in [good|fair|remarkable] condition and still had a bus ticket marking the second chapter.
  - |
    Commuters faced delays of up to {{ minutes }} {{ when }} after a signal fault outside the main station.
    The operator blamed [a gnawed cable|damp in a junction box] and apologised to passengers.
    One traveller, {{ source }}, said that the carriage had passed the time with a shared crossword.
    Services were running normally by the evening.
  - |
    Builders working in {{ place }} have uncovered [a tiled floor|a brick well|a row of ovens] thought to be several centuries old.
    Archaeologists expect to spend {{ few }} weeks recording the site before it is covered again.
    Fragments of [clay pipe|green glass|painted pottery] suggest that an inn once stood there.
    A viewing window has been cut in the hoarding.
  - |
    Forecasters expect [gusty winds|sharp frosts|heavy showers] across the region from {{ day }}.
    Gardeners have been advised to protect young plants, and drivers to allow extra time on higher roads.
    The unsettled spell should last about {{ few }} days before [drier|milder|calmer] air arrives from the west.
  - |
    Pupils at a school near {{ place }} have built a [weather balloon|solar car|robot gardener] from scrap.
    The work filled {{ many }} lunch breaks and survived {{ few }} failed trials.
    Their teacher said that the class had learnt most from the attempt that [fell apart|went backwards].
  - |
    A choir formed by [night-shift workers|taxi drivers|hospital porters] gave its first concert {{ when }}.
    The group began with {{ few }} members rehearsing in a [garage|stairwell|canteen] and now has {{ many }}.
    "None of us can read music, but we are very punctual," one of the basses said.
  - |
    Firefighters were called to a [bakery|launderette|workshop] in {{ place }} {{ when }} after neighbours saw smoke.
    Crews traced the smoke to an overheated [motor|extractor fan] and had the building aired within {{ minutes }}.
    The fire service praised staff for closing doors behind them and urged other businesses to test their alarms.
  - |
    Birdwatchers have been gathering near {{ place }} since a rare [warbler|wader|owl] was reported {{ when }}.
    Some had driven for {{ few }} hours to see the bird, which experts believe was blown off course.
    Wardens asked visitors to keep to the paths, and a nearby cafe said that it had run out of soup.
  - |
    The clock above the market has started again after standing still for {{ few }} years.
    A retired [toolmaker|dentist|signalman] cut the missing wheel in a garden shed, working from a single photograph.
    Residents welcomed the chimes, although some admitted to having forgotten how loud they were.
  - |
    An amateur side from {{ place }} ended a run of {{ many }} defeats {{ when }} with a goal in the last minute.
    The ball appeared to go in off the scorer's [knee|shoulder|back] while he was looking the other way.
    The crowd, which included {{ few }} dogs, stayed to applaud both teams.
  - |
    Growers on the allotments behind {{ place }} are reporting their best crop of [plums|beans|pumpkins] in memory.
    They credit a wet spring and the arrival of {{ few }} beehives on a neighbouring roof.
    Surplus produce is being left in a barrow at the gate for anyone who wants it.
