intro:
  - 'Short notes about various named items are scattered through the text. I will ask about them at the end.'
  - 'Here and there the text records a detail of some named item. A question on those details follows.'
  - 'Some sentences give details of named items, and many of the names are alike, so read with care.'
  - 'Watch for remarks about particular named items, since the question at the end depends on them.'
  - 'Among the rest are brief records of named items. You will be asked to look something up in them.'

say_member:
  - 'One {{ attribute }} issued for {{ item }} is {{ value }}.'
  - '{{ item }} has several, and one {{ attribute }} among them is {{ value }}.'
  - 'Among others, {{ item }} carries the {{ attribute }} {{ value }}.'
  - 'The {{ attribute }} {{ value }} is one of those that belong to {{ item }}.'
  - '{{ item }} uses {{ value }} as one {{ attribute }} of several.'
  - 'The list kept for {{ item }} includes the {{ attribute }} {{ value }}.'
  - 'Alongside the rest, the {{ attribute }} {{ value }} was allotted to {{ item }}.'
  - '{{ item }} was also given the {{ attribute }} {{ value }}, besides others.'

ask_value:
  - 'What is the {{ attribute }} for {{ items }}?'
  - 'Which {{ attribute }} does the text give for {{ items }}?'
  - 'Look up the {{ attribute }} of {{ items }}, please.'
  - 'I need the {{ attribute }} that belongs to {{ items }}. What is it?'
  - 'Can you find the {{ attribute }} recorded for {{ items }}?'
  - 'According to the text, what {{ attribute }} goes with {{ items }}?'
  - 'Tell me the {{ attribute }} that is given for {{ items }}.'
  - 'What does the text say is the {{ attribute }} of {{ items }}?'
ask_each:
  - 'What is the {{ attribute }} of each of these: {{ items }}?'
  - 'Give the {{ attribute }} for each of the following, in this order: {{ items }}.'
  - 'Look up one {{ attribute }} apiece for these items: {{ items }}.'
  - 'Which {{ attribute }} goes with each of these, taken in turn: {{ items }}?'
  - 'For each item here, in order, find its {{ attribute }}: {{ items }}.'
  - 'Go down this list and report the {{ attribute }} of each: {{ items }}.'
  - 'I need the {{ attribute }} of every one of these, in the same order: {{ items }}.'
  - 'Match each of the following to its {{ attribute }}: {{ items }}.'
ask_all:
  - 'List every {{ attribute }} that the text gives for: {{ items }}.'
  - 'Which values appear anywhere as the {{ attribute }} of: {{ items }}?'
  - 'Gather each and every {{ attribute }} recorded for: {{ items }}.'
  - 'I need the complete set of {{ attribute }} entries for: {{ items }}.'
  - 'Find all the values given as the {{ attribute }} of: {{ items }}.'
  - 'Leaving none out, report each {{ attribute }} that belongs to: {{ items }}.'
  - 'What are all the {{ attribute }} values on record for: {{ items }}?'
  - 'Collect every {{ attribute }} mentioned in connection with: {{ items }}.'

form_value: 'End with a line "Answer: <value>", or "Answer: not stated" if the text does not give it.'
form_each: >-
  End with a line "Answer: <value>; <value>; ...", in the order asked, with "not stated" in place of any that
  the text does not give.
form_all: 'End with a line "Answer: <value>; <value>; ...", or "Answer: not stated" if the text gives none.'
note_found: 'This gives {{ value }} for {{ item }}.'
note_absent: 'No sentence gives the {{ attribute }} for {{ item }}; those that come close are about something else.'

# Latent needles: a statement names a landmark and the question its country. Keep their words apart.
say_place:
  - '{{ item }} is stored a short walk from {{ landmark }}.'
  - '{{ item }} now sits in a building that overlooks {{ landmark }}.'
  - 'Staff moved {{ item }} to rooms beside {{ landmark }}.'
  - 'To see {{ item }} you must visit a depot next to {{ landmark }}.'
  - '{{ item }} ended up in a basement close to {{ landmark }}.'
  - 'A strongroom not far from {{ landmark }} houses {{ item }}.'
  - 'Couriers delivered {{ item }} to its new home near {{ landmark }}.'
  - '{{ item }} is kept under lock and key within sight of {{ landmark }}.'
  - 'The present keepers of {{ item }} work just across from {{ landmark }}.'
  - '{{ item }} waits in a storehouse a few minutes from {{ landmark }}.'
  - 'A small archive near {{ landmark }} looks after {{ item }}.'
  - '{{ item }} was last unpacked around the corner from {{ landmark }}.'
ask_country:
  - 'Which named item is located in {{ country }}?'
  - 'Which of the named items would be found in {{ country }}?'
  - 'What named item has its whereabouts in {{ country }}?'
  - 'If I travelled to {{ country }}, which named item could I reach there?'
  - 'Name the item that lies within the borders of {{ country }}.'
  - 'Which named item could a visitor to {{ country }} go and inspect?'
  - 'Which named item would I have to enter {{ country }} to fetch?'
  - 'One named item may be somewhere in {{ country }}. Which?'
form_country: 'Use what you know of geography. End with a line "Answer: <item>", or "Answer: not stated" if none of them is there.'
note_place: '{{ landmark }} is in {{ country }}, so {{ item }} is there.'
note_nowhere: 'None of the places mentioned beside a named item is in {{ country }}.'
# Those of the common nouns that can be kept in a place.
portable: [
  ledger, dossier, manuscript, atlas, album, logbook, scrapbook, portrait, engraving, tapestry, medal, plaque,
  crate, cabinet, diary, map, sketch, banner, replica, microfilm, lithograph, binder, folio, notebook, postcard,
  poster, casebook, handbook, yearbook, pamphlet, almanac, photograph, facsimile, parcel, chart, blueprint,
  dictionary, workbook, guidebook, brochure]
# "landmark | country", each country once.
places: [
  the Louvre | France, the Colosseum | Italy, the Brandenburg Gate | Germany, the Alhambra | Spain,
  the Parthenon | Greece, the Taj Mahal | India, the Forbidden City | China, Mount Fuji | Japan,
  the Sydney Opera House | Australia, the Pyramids of Giza | Egypt, Machu Picchu | Peru, Red Square | Russia,
  the Hagia Sophia | Turkey, Angkor Wat | Cambodia, the CN Tower | Canada, Copacabana Beach | Brazil,
  Chichen Itza | Mexico, the Rijksmuseum | the Netherlands, the Atomium | Belgium, Schönbrunn Palace | Austria,
  Charles Bridge | Czechia, Wawel Castle | Poland, Buda Castle | Hungary, Belém Tower | Portugal,
  Tivoli Gardens | Denmark, the Vasa Museum | Sweden, Oslo Cathedral | Norway, Suomenlinna | Finland,
  Blarney Castle | Ireland, Stonehenge | England, Edinburgh Castle | Scotland, Cardiff Castle | Wales,
  Hallgrímskirkja | Iceland, Chillon Castle | Switzerland, Bran Castle | Romania, Rila Monastery | Bulgaria,
  Lake Bled | Slovenia, the walls of Dubrovnik | Croatia, the ruins of Petra | Jordan, Persepolis | Iran,
  the Burj Khalifa | the United Arab Emirates, the Petronas Towers | Malaysia, Borobudur | Indonesia,
  Wat Arun | Thailand, Ha Long Bay | Vietnam, Gyeongbokgung Palace | South Korea, Shwedagon Pagoda | Myanmar,
  Sigiriya | Sri Lanka, Boudhanath Stupa | Nepal, Badshahi Mosque | Pakistan, the Registan | Uzbekistan,
  Table Mountain | South Africa, the Maasai Mara | Kenya, Mount Kilimanjaro | Tanzania, Lalibela | Ethiopia,
  Jemaa el-Fnaa | Morocco, the ruins of Carthage | Tunisia, Timbuktu | Mali, Cape Coast Castle | Ghana,
  the Okavango Delta | Botswana, the Casa Rosada | Argentina, La Moneda Palace | Chile, Salar de Uyuni | Bolivia,
  Angel Falls | Venezuela, Cotopaxi | Ecuador, Tikal | Guatemala, Old Havana | Cuba, Montego Bay | Jamaica,
  Milford Sound | New Zealand, the Golden Gate Bridge | the United States, Intramuros | the Philippines,
  Baalbek | Lebanon, the Hill of Crosses | Lithuania, Rundāle Palace | Latvia, Toompea Castle | Estonia,
  Mir Castle | Belarus, the Potemkin Stairs | Ukraine, Spiš Castle | Slovakia, Belgrade Fortress | Serbia,
  Mostar Bridge | Bosnia and Herzegovina, the Bay of Kotor | Montenegro, Butrint | Albania,
  Skopje Fortress | North Macedonia, Valletta Harbour | Malta, Vianden Castle | Luxembourg,
  Vaduz Castle | Liechtenstein, the Monte Carlo Casino | Monaco, Paphos Castle | Cyprus,
  Geghard Monastery | Armenia, the Flame Towers | Azerbaijan, Narikala Fortress | Georgia,
  the Baiterek Tower | Kazakhstan, Lake Issyk-Kul | Kyrgyzstan, the Darvaza Crater | Turkmenistan,
  the Minaret of Jam | Afghanistan, the Ziggurat of Ur | Iraq, the ruins of Palmyra | Syria, Masada | Israel,
  Hegra | Saudi Arabia, Souq Waqif | Qatar, Nizwa Fort | Oman, Shibam | Yemen, Lalbagh Fort | Bangladesh,
  Paro Taktsang | Bhutan, Luang Prabang | Laos, Marina Bay Sands | Singapore, Erdene Zuu Monastery | Mongolia,
  Leptis Magna | Libya, Timgad | Algeria, the Pyramids of Meroë | Sudan, Gorée Island | Senegal,
  Zuma Rock | Nigeria, Murchison Falls | Uganda, Sossusvlei | Namibia, the Avenue of the Baobabs | Madagascar,
  Hwange National Park | Zimbabwe, Le Morne Brabant | Mauritius, the walls of Cartagena de Indias | Colombia,
  Punta del Este | Uruguay, Arenal Volcano | Costa Rica, the Miraflores Locks | Panama, Copán | Honduras,
  Kaieteur Falls | Guyana, the Citadelle Laferrière | Haiti, Punta Cana | the Dominican Republic,
  Ometepe | Nicaragua, the Great Blue Hole | Belize, Kigali Airport | Rwanda]

# Answers in prose and in JSON. docs/answers.md explains these groups.
answer_to_value: ['The {{ attribute }} for {{ items }} is {{ answer }}.', 'For {{ items }}, the {{ attribute }} is {{ answer }}.', 'The text gives {{ answer }} as the {{ attribute }} for {{ items }}.']
absent_to_value:
  - 'The documents do not give the {{ attribute }} for {{ items }}. The notes that come close are about something else.'
  - 'I could not find the {{ attribute }} for {{ items }}. There are similar notes, but they concern another item or another detail.'
answer_to_each: ['In the order you asked, they are {{ answer }}.', 'Taking them in your order, the values are {{ answer }}.']
answer_to_all: ['For the {{ attribute }}, the text gives {{ answer }}.', 'I found {{ answer }}.']
answer_to_country: ['The item in {{ country }} is {{ answer }}.', 'It is {{ answer }} that is kept in {{ country }}.']
absent_to_country: ['None of the named items is in {{ country }}: the places mentioned beside them are all elsewhere.', 'None of them is in {{ country }}, going by the places where they are kept.']
reason_country: '{{ landmark }} is in {{ country }}.'
