description: records from a freight forwarder
nouns: [consignment, shipment, charter, contract, booking, delivery, order, cargo, load, tender, account, route,
  voyage, convoy, collection, transfer, clearance, inspection, claim, survey, export, import, crossing, haul,
  dispatch, relocation, airlift, sailing, consolidation, lease, audit, stocktake, trial, service, run, batch,
  return, movement, uplift, transhipment, quotation, job]
pools:
  team: [the customs desk, the warehouse crew, the transport office, the export desk, the night shift, the claims team]
  tool: [the booking system, the tracking portal, the shared drive, the carrier's website, the yard system]
  paper: [the packing list, the delivery note, the loading plan, the cargo manifest, the handling sheet]
  outsider: [the shipper, the consignee, the haulier, the shipping line, the overseas agent]
  room: [the drivers' lounge, the cabin by the gate, the mezzanine office, the training room, the canteen annexe]
  goods: [floor tiles, bicycle frames, garden chairs, pump parts, glass jars, school desks, wool blankets,
    solar panels, ceramic sinks, paper rolls]
  weather: [fog, high wind, heavy rain, ice, a thunderstorm, sleet]
forms:
  - {title: "Operations meeting on {{ subject }}", layout: meeting}
  - {title: "Dispatch call about {{ subject }}", layout: call}
  - {title: "Dispatch chat about {{ subject }}", layout: chat}
  - {title: "Warehouse log for {{ subject }}", layout: log}
  - {title: "E-mail about {{ subject }}", layout: email}
  - {title: "Shipping notes on {{ subject }}", layout: notes}
topics:
  - |
    The cranes stood idle {{ when }} because of {{ weather }}, with boxes for {{ subject }} still on the quay.
    How long was the stoppage?
    Work stopped for about {{ few }} hours, and the lorry queue reached [the roundabout|the main road|the old fish market].
    The terminal is clearing refrigerated boxes first, as it always does.
    + The forecast looks [kinder|calmer|better] for the rest of the week.
    Has {{ outsider }} been told?
    I rang them before they could read about it elsewhere, and they were [philosophical|understanding|calm].
  - |
    A pallet of {{ goods }} for {{ subject }} came off the trailer [leaning|listing] badly.
    Is anything broken?
    We opened {{ few }} cartons from the crushed corner, and the contents look [sound|fine|untouched].
    The wrap stopped short of the wooden base, so the whole stack had [slid|walked] during braking.
    Did you get pictures before unloading?
    We photographed all four sides with the driver standing by, and then restacked the lot.
    + Corner boards would have [prevented|stopped] it for very little effort.
  - |
    Customs have asked for a better description of the goods in {{ subject }}.
    What did the paperwork say?
    The paperwork said [assorted items|parts|general merchandise], which is practically an invitation to open the box.
    {{ outsider }} has now sent a catalogue page showing that they are {{ goods }}.
    + Officers want to know what a thing is made of and what it is for.
    Will they want to look inside anyway?
    {{ team }} think a scan is more likely than a full unpacking.
  - |
    The driver for {{ subject }} was sent down a farm track by the satnav {{ when }}.
    Did the lorry get stuck?
    The lorry had to reverse for [half a mile|several hundred yards], watched by [some cows|a delighted child|the whole village].
    The postcode points to the back fence of the site instead of the gate.
    + {{ few }} other drivers have done exactly the same.
    Can we warn the next one?
    I've added directions in capitals to {{ paper }}, with a small sketch.
  - |
    The weighbridge and {{ paper }} don't quite match for a trailer on {{ subject }}.
    Which is heavier?
    The bridge reads heavier, by about what the pallets and packing would weigh.
    Whoever filled in the form seems to have used the net weight of the {{ goods }}.
    + The axles matter as much as the total, if everything is stacked at the front.
    Is the trailer still legal?
    The trailer is comfortably within its limits, and we weighed it twice to be sure.
  - |
    The temperature logger from a chilled box on {{ subject }} shows one small [bump|spike].
    How long did it last?
    The bump lasts {{ minutes }} and matches the time when the box was unplugged for lifting.
    A second probe, buried in the middle of the load, never moved at all.
    + Loggers taped beside the door always tell the most dramatic story.
    Does {{ outsider }} want the raw readings?
    I've sent both curves with a short note on how to read them.
  - |
    An empty container supplied for {{ subject }} smelt strongly of [onions|diesel|fish meal|wet leather].
    Did you load it?
    We turned the box away, since cartons of {{ goods }} would soak up the smell in a day.
    Standing inside with the doors shut, we could also see {{ few }} pinholes of daylight.
    + The depot is short of good boxes and is [scraping the barrel|sending whatever it has].
    How was the replacement?
    The second box was dry, clean and [almost new|dull in every way].
  - |
    Labels on the cartons for {{ subject }} [won't scan|are refusing to scan].
    Are they smudged?
    The print is crisp, but the barcodes have been folded round the corners of the cartons.
    {{ team }} keyed in {{ many }} of them by hand before losing [patience|heart].
    + Shiny tape over the top doesn't help the scanners either.
    Can we reprint them here?
    Reprinting is easy, and I've sent {{ outsider }} a photo of where a label should go.
  - |
    The tracking page shows a vessel for {{ subject }} sailing [across a desert|through a mountain range|in small circles].
    Should we be worried?
    The page simply draws a straight line between two position reports that were days apart.
    The ship's own signal puts it in open water, making ordinary speed.
    + Customers refresh that map far more often than we do.
    Has anyone rung about it?
    We've had {{ few }} calls, one of them [very amused|asking about camels|from a retired captain].
  - |
    One of the forklifts [broke down|gave up|lost its hydraulics] {{ when }}, halfway through loading for {{ subject }}.
    Was it carrying anything?
    The forks were empty and lowered, but the truck was [neatly|squarely] blocking the bay door.
    We finished with pallet jacks, which added {{ minutes }} and a good deal of [language|sweat].
    + That truck has been [weeping oil|making a noise] since {{ day }}.
    Has the fitter been?
    The fitter found a split hose and had a spare in the van.
  - |
    A crate for {{ subject }} is [a few fingers|slightly|just] too tall for a standard container door.
    Didn't we have the measurements?
    The measurements were for the machine alone, before the carpenter added skids and a lid.
    An open-top box would do, or the crate could perhaps travel on its side.
    + Anything with oil in it objects to lying down.
    What does the maker say?
    The maker is checking the drawings and will ring {{ soon }}.
  - |
    The receiving site for {{ subject }} turns out to have no loading dock.
    Do they have a forklift?
    They have a sack barrow and [an apprentice|a willing caretaker], which won't go far with {{ goods }}.
    A smaller vehicle with a tail lift could get right up to the door.
    + The street is closed to lorries during the school run, too.
    Why didn't we know earlier?
    Our form asks whether there are any access problems, and people who work there never think so.
  - |
    Condensation was dripping from the roof of a box on {{ subject }} when we opened it {{ when }}.
    Did the cargo get wet?
    The top layer of cartons is [spotted|soft|damp], while the {{ goods }} inside are bagged and dry.
    Fresh timber in the pallets probably carried the moisture aboard.
    + Warm days and cold nights at sea make a box rain indoors.
    Were there any drying bags?
    We found {{ few }} bags, all saturated, where a box that size needs several times as many.
  - |
    The wooden packing for {{ subject }} was checked for treatment stamps {{ when }}.
    Were they all there?
    Every pallet was stamped, but {{ few }} loose bracing timbers were not.
    One unmarked plank is enough to get a whole box turned back at the far end.
    + Packers tend to grab any offcut that is lying about.
    What did you do with them?
    We swapped the timbers for stamped ones from our own pile, which needed only {{ minutes }}.
  - |
    A driver on {{ subject }} ran out of legal hours [within sight of|a few miles from] the gate.
    What used up the day?
    An earlier stop kept the lorry waiting {{ few }} hours for a bay.
    The driver parked in a lay-by, quite rightly, and came in after the rest period.
    + Our timings assume that every warehouse is ready and every road is empty.
    Were we able to offer anything?
    We offered a shower and [a bacon roll|a hot dinner|the good armchair] in {{ room }}.
  - |
    Something on {{ paper }} for {{ subject }} made {{ team }} ask about batteries.
    Are there any in the load?
    Each unit has a small cell in its remote control, which {{ outsider }} hadn't thought worth mentioning.
    Such cells can travel, but the cartons need the proper mark on the outside.
    + Perfume, paint and magnets catch people out in the same way.
    Do we have the safety sheet?
    The sheet arrived {{ when }}, and {{ person }} is reading the small print.
  - |
    The count of cartons for {{ subject }} came up one short {{ when }}.
    Did you count again?
    We counted three times and got the same answer with growing [gloom|irritation].
    The stray was finally found [in the hollow middle of a pallet|one shelf up|under the driver's coat].
    + Counting without seeing the expected figure keeps people honest.
    Was the carton all right?
    The carton was perfect, and is now wrapped in with its [fellows|neighbours].
  - |
    Gate slots at the terminal are [scarce|like gold dust] this week, which makes {{ subject }} harder to plan.
    When do they release new ones?
    New slots appear at six in the morning and are gone in {{ few }} minutes.
    Some firms grab more than they need and drop them at the last moment.
    + Night slots are nearly always free, if a driver is willing.
    Is rail an option?
    The train has room, though the lorry leg at the far end would need arranging.
  - |
    The seal on a box for {{ subject }} was a different colour from the one in the loading photo.
    Had it been tampered with?
    Officers had opened the box for a routine look and fitted a seal of their own.
    Their notice was tucked inside the door, where nobody could read it without breaking the seal.
    + The driver did well to stop and ring us.
    Was the load put back properly?
    The {{ goods }} were restacked [more neatly than before|with reasonable care], and nothing is missing.
  - |
    I tried a different stowage pattern for the {{ goods }} on {{ subject }}.
    Did more fit in?
    Turning every other pallet sideways made room for one extra row.
    The tighter fit also leaves fewer gaps to fill with air bags.
    + The people unloading will curse us if their forks can't get in from that side.
    Can the pallets be lifted both ways?
    I checked with a pallet jack, and they can be lifted from all four sides.
  - |
    The warehouse is [bursting|very full|close to full], and pallets for {{ subject }} are standing in the aisle.
    What's clogging it up?
    Seasonal stock came in early, and one customer's {{ goods }} have hardly moved in months.
    Every pick now means shifting {{ few }} other things first.
    + The walkways and fire doors have to stay clear, however tight it gets.
    Could anything go outside?
    The empty pallets and cages could live under the canopy, which would free a whole bay.
  - |
    The signed delivery slip for one drop on {{ subject }} is [illegible|a wavy line|mostly thumbprint].
    Is there a printed name?
    The name box says [Reception|Goods In|Back Door], which doesn't narrow things down much.
    Luckily the driver photographed the pallets inside the building, under a wall clock.
    + The handheld screens are hopeless in rain or gloves.
    Is {{ outsider }} satisfied?
    They recognised their own floor in the picture and were quite content.
  - |
    A public holiday at the far end has slowed the replies about {{ subject }}.
    How long are they off?
    Offices there shut for {{ few }} days, and the port needs about as long again to catch up.
    Their automatic reply wishes us [prosperity|a joyful season] and gives a number that rings out.
    + The same holiday surprises us every single year.
    Is there anything to do meanwhile?
    I'm getting the papers ready so that ours are on top of the pile when they return.
  - |
    A [pigeon|robin|stray cat] has made itself at home among the pallets for {{ subject }}.
    Is it doing any harm?
    So far the visitor has only set off the motion alarm {{ few }} times in one night.
    The bay door doesn't quite meet the floor at one corner.
    + Somebody on {{ team }} has been feeding it, and has given it a name.
    What happens before loading?
    We'll check every pallet with a torch, since a stowaway would need paperwork of its own.
