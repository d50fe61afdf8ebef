"""Fills the mailbox and the address book of the user that the argument names."""
import datetime
import email.message
import itertools
import mailbox
import pathlib
import sqlite3
import sys

user = sys.argv[1]
firms = ["Alder Cafe", "Alder Hotel", "Birch Bakery", "Birchwood Bakery", "Cedar Print", "Elm Logistics",
         "Harbour Metalware", "Harbour Trading", "Linden Ceramics", "Northwind Trading"]
desks = ["Accounts", "Orders", "Support", "Sales", "Dispatch", "Office"]
contacts = [(desk, firm, f"{desk}@{firm.replace(' ', '-')}.example".lower())
            for desk, firm in itertools.product(desks, firms)]
subjects = ["Invoice {}", "Reminder: invoice {}", "Order {} has shipped", "Question about order {}",
            "Quote {}", "Delivery {} is delayed", "Newsletter {}"]

inbox = mailbox.Maildir("Maildir")
folders = ["Drafts", "Sent", "Junk", "Trash", "Archive", "Suppliers", "Suppliers 2025"]
boxes = {name: inbox.add_folder(name) for name in folders}
pathlib.Path("Maildir/subscriptions").write_text("\n".join(folders) + "\n")

for i in range(145):
    desk, firm, address = contacts[i * 7 % 24]
    sent = datetime.datetime(2026, 9, 1, 8, tzinfo=datetime.timezone.utc) + datetime.timedelta(hours=17 * i)
    subject = subjects[i % 7].format(4100 + i - i % 7)
    mail = email.message.EmailMessage()
    mail["From"], mail["To"], mail["Date"] = f"{firm} {desk} <{address}>", f"{user}@example.com", sent
    mail["Subject"], mail["Message-ID"] = subject, f"<{i}@example.com>"
    if i % 9 == 0:
        mail["Cc"] = contacts[-1 - i % 5][2]
    mail.set_content(f"Hello,\n\n{subject}. The amount is {120 + i * 13}.50 EUR, our reference R-{900 + i}.\n\n{firm}")
    if i % 7 == 0:
        mail.add_attachment(f"item,amount\nMugs,{120 + i * 13}.50\n", subtype="csv", filename=f"invoice-{4100 + i}.csv")
    stored = mailbox.MaildirMessage(mail)
    stored.set_subdir("cur")
    stored.set_date(sent.timestamp())
    stored.set_flags(("S" if i % 4 else "") + ("" if i % 19 else "F"))
    (boxes["Suppliers"] if i < 15 else inbox).add(stored)

with sqlite3.connect("data.db") as db:
    db.execute("create table sent (recipients, subject, body, files)")
    db.execute("insert into users (user_id, username, mail_host, language) values (1, ?, '127.0.0.1', 'en_US')", [user])
    db.execute("insert into identities (user_id, standard, name, email) values (1, 1, 'Shop Tester', ?)",
               [f"{user}@example.com"])
    db.executemany("insert into contactgroups (user_id, name) values (1, ?)", [["Customers"], ["Suppliers"]])
    for i, (desk, firm, address) in enumerate(contacts, 1):
        name = f"{firm} {desk}"
        card = ["BEGIN:VCARD", "VERSION:3.0", f"N:{desk};{firm};;;", f"FN:{name}", f"ORG:{firm}",
                f"EMAIL;TYPE=INTERNET;TYPE=WORK:{address}", "END:VCARD"]
        db.execute("insert into contacts (contact_id, user_id, name, email, firstname, surname, vcard, words)"
                   " values (?, 1, ?, ?, ?, ?, ?, ?)",
                   [i, name, address, firm, desk, "\r\n".join(card), f" {name} {address}".lower()])
        if i <= 20:
            db.execute("insert into contactgroupmembers (contactgroup_id, contact_id) values (?, ?)",
                       [1 if firm in firms[:4] else 2, i])
