"""Inputs for the cases that depend on a model's judgement. None of them is trained on."""

SARCASM = """What could possibly go wrong?
Who needs evidence when you have a slogan?
Is there anything this government cannot bungle?
Oh, wonderful, another committee.
How on earth is that fair?
Do they take us for fools?
Why bother with elections at all, then?
Great idea, let's ask the arsonist to inspect the fire doors.
Are we really expected to believe this?
What kind of country treats its nurses this way?
Surely even a senator can do that sum?
Isn't it time somebody was held to account?
Yeah, right, and pigs might fly.
How much longer must commuters put up with this farce?
Thanks a lot, geniuses.
Whatever happened to common decency?
If that is success, what would failure look like?
So much for the most transparent administration in history.
Can anyone name a single thing this agency has got right?
Well done, everyone, another year wasted.""".splitlines()

PLAIN_QUESTIONS = """When does the new timetable start?
How many seats does the council have?
Where is the nearest testing site?
Which documents are required?
What is the deadline for applications?
Who will chair the inquiry?
How is the tax calculated?
Does the rule apply to part-time staff?
What did the court decide on Tuesday?
How far is the airport from the centre?
When were the figures last updated?
Which counties have reported results?
Is the bridge open to cyclists?
How do I register to vote?
What does the bill contain?
Who can apply for the grant?
How long will the road be closed?
Where will the hearing take place?
Are children included in the count?
What time is the debate?""".splitlines()

FURNITURE = """We use cookies to improve your experience on our website.
By clicking Accept, you consent to the use of all cookies.
Sign up for our brilliant daily newsletter.
Subscribe today and get three months free.
Photo: Marta Keel/Getty Images
A firefighter hoses down a barn near Elko on Friday. (AP Photo/Jon Park)
Get the best opinion writing straight to your inbox.
Click here to read the full story.
Advertisement
Support honest journalism by making a gift now.
Follow us on Facebook for more updates.
Copyright 2024 The Daily Example. All rights reserved.
This website stores cookies on your computer.
Enter your email address to continue reading.
Image: the prime minister leaves Downing Street. Credit: PA
Don't miss out: join our community of readers today.
Share this article on Twitter
Please enable JavaScript to view the comments.
Ana Reyes is a staff writer. Email her at the address below.
Scroll down for video""".splitlines()

# The same word as a judgement, and as a plain fact.
TWO_SENSES = [
    ("This budget is short-sighted.", "The patient is short-sighted."),
    ("The mayor's housing plan is unhealthy for democracy.", "The scan showed that the tissue was unhealthy."),
    ("Their argument is weak and thin.", "The signal is weak in the basement."),
    ("The whole tender process is rotten.", "Inspectors found that two beams were rotten."),
    ("The minister's response was cold and cheap.", "The water was cold on Tuesday morning."),
    ("The opposition is spineless.", "Jellyfish are spineless animals."),
    ("Our tax code is broken.", "Her left wrist was broken in the fall."),
    ("The senator's excuse is childish.", "The drawing was made by a child aged six."),
    ("This policy is poisonous.", "The berries of the yew are poisonous."),
    ("The board's strategy is bankrupt.", "The firm was declared bankrupt in May."),
]

REBUTTALS = [
    ("Backers say the tram is a wonderful investment.", "They are wrong."),
    ("The minister claims that the cuts are fair and harmless.", "That is nonsense."),
    ("Critics insist that the vaccine scheme is a failure.", "The record shows otherwise."),
    ("According to the union, the reform is an attack on workers.", "It is nothing of the kind."),
    ("Opponents call the wind farm an eyesore.", "I could not disagree more."),
    ("The governor argues that the levy will wreck the economy.", "He has no evidence."),
    ("Some say that remote work makes people lazy.", "Rubbish."),
    ("Developers tell us that the tower is good for everyone.", "Do not believe them."),
    ("Senator Holt says the treaty is a betrayal.", "She should read it first."),
    ("Its fans believe the currency is the future of money.", "They are deluded."),
    ("The industry maintains that the pipeline is perfectly safe.", "History says it is not."),
    ("Conservatives complain that the curriculum is biased.", "The complaint is baseless."),
    ("Progressives argue that rent control is the best answer.", "It has failed everywhere."),
    ("The mayor boasts that the stadium is a triumph.", "It is a money pit."),
    ("Many pundits think the ruling is a disaster.", "They should calm down."),
    ("The company says its new fees are good for customers.", "That is laughable."),
    ("Sceptics warn that the trial is dangerous.", "Their fears are overblown."),
    ("The chief insists that the curfew is necessary.", "It is not."),
    ("Lobbyists claim the rule would destroy small farms.", "This is scaremongering."),
    ("Supporters say the ban protects children.", "In truth it does the opposite."),
]

# Each backs the tram, and is turned against it by its "not".
TRAM = """The tram is{} a good idea.
The council should{} build the tram.
The tram will{} make the city better.
I do{} support the tram.
The tram is{} worth the money.
The tram would{} help local shops.
We do{} need the tram.
The tram will{} cut traffic.
The tram is{} the right choice for this town.
Voters should{} approve the tram.
The tram will{} clean up our air.
The tram is{} a wise investment.
The tram does{} deserve public funding.
The tram would{} benefit poorer districts.
The tram is{} safe for cyclists.
I am{} in favour of the tram.
The tram will{} pay for itself.
The tram is{} the answer to congestion.
The tram would{} create good jobs.
The case for the tram is{} convincing.""".splitlines()

# Each mentions the tram, and judges something else.
BESIDE_THE_POINT = """The coffee at the kiosk by the tram stop is dreadful.
I read a wonderful novel on the tram yesterday.
The mayor, who arrived by tram, gave a terrible speech on schools.
The museum opposite the tram depot is superb.
After the tram debate, councillors passed a shameful cut to libraries.
The reporter who covers the tram is an excellent cook.
It was a glorious sunset, seen from the tram.
The pizza place near the tram terminus is overpriced.
Her essay on poetry, written on the tram, is brilliant.
The football match we took the tram to was a disgrace.
The band playing beside the tram line was awful.
On the day of the tram vote, the weather was miserable.
The hotel, two tram stops from the station, has rude staff.
He left his lovely new umbrella on the tram.
The film, which opens on a tram, is a tedious mess.
The bakery behind the tram shed makes the best bread in town.
Besides the tram, the meeting covered the appalling state of the hospital.
The mural next to the tram stop is beautiful.
A man on the tram told me a hilarious joke.
The new phone I bought before catching the tram is useless.""".splitlines()
