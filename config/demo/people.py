"""The sample club's made-up players, as the teams that they usually play in."""

TEAMS = {
    "Cedars": ("Rami Haddad", "Omar Saleh"),
    "الصقور": ("سامي الخطيب", "نور حمدان"),
    "Queens of Spades": ("Lina Khoury", "Dana Mansour"),
    "الزيتون": ("خالد النجار", "ليلى عيسى"),
    "Night Owls": ("Karim Nasser", "Maya Aoun"),
    "أبناء البلد": ("أحمد درويش", "يوسف قاسم"),
    "Overbidders": ("Tarek Sabbagh", "Zeina Fares"),
    "الياسمين": ("هدى سليمان", "ريم العلي"),
    "Mint Tea": ("Nadim Chahine", "Salma Barakat"),
    "النشامى": ("فادي الزعبي", "ماهر طوقان"),
    "Last Trick": ("René Boulos", "Yara Hamdan"),
    "القهوجية": ("بلال شاهين", "إياد مراد"),
    "Two of Clubs": ("Sara Jaber", "وليد منصور"),
    "السنديان": ("جميل عطية", "سعاد حجازي"),
    "Old Port": ("Hani Rahal", "Mona Sleiman"),
    "الفرسان": ("مروان حداد", "رنا المصري"),
    "No Trump": ("Ziad Antoun", "Farah Idris"),
    "نجوم الليل": ("عبد الله ياسين", "آمال بكري"),
}
PLAYERS = [name for pair in TEAMS.values() for name in pair]
HIDDEN = "Farah Idris"
