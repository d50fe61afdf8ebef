"""Sets up a company with its books, and renames the administrator to the argument."""
import datetime
import itertools
import sys
from decimal import Decimal

from proteus import Model, config
from trytond.modules.account.tests.tools import create_chart, create_fiscalyear, create_tax, get_accounts
from trytond.modules.account_invoice.tests.tools import set_fiscalyear_invoice_sequences
from trytond.modules.company.tests.tools import create_company, get_company

session = config.set_trytond("sqlite:///shop")


def create(model, **values):
    record = Model.get(model)(**values)
    record.save()
    return record


euro = create("currency.currency", name="Euro", code="EUR", symbol="€")
create_company(party=create("party.party", name="Example Shop"), currency=euro)
company = get_company()
today = datetime.date.today()
for year in today.year, today.year + 1:
    fiscal_year = set_fiscalyear_invoice_sequences(create_fiscalyear(company, today=datetime.date(year, 6, 1)))
    fiscal_year.click("create_period")
create_chart(company)
accounts = get_accounts(company)
tax = create_tax(Decimal("0.20"))
tax.save()

for name, days in ("Net 14", 14), ("Net 30", 30):
    term = Model.get("account.invoice.payment_term")(name=name)
    term.lines.new(type="remainder").relativedeltas.new(days=days)
    term.save()

category = Model.get("product.category")(
    name="Goods", accounting=True, account_revenue=accounts["revenue"], account_expense=accounts["expense"])
category.customer_taxes.append(tax)
category.save()
unit, = Model.get("product.uom").find([("name", "=", "Unit")])
products = [
    create("product.template", name=f"{thing}, {size}", default_uom=unit, type="goods",
           list_price=Decimal(6 + 3 * i), account_category=category).products[0]
    for i, (thing, size) in enumerate(itertools.product(["Mug", "Travel mug", "Teapot", "Kettle"], ["S", "M", "L"]))]

countries = [create("country.country", name=name, code=code)
             for name, code in [("Austria", "AT"), ("Australia", "AU"), ("Germany", "DE"), ("Portugal", "PT")]]
for name in "Wholesale", "Retail":
    create("party.category", name=name)
parties = []
for i, words in enumerate(itertools.product(
        ["", "North", "South"], ["Cafe", "Bakery", "Hotel", "Print", "Trading"],
        ["Alder", "Alder Street", "Birch", "Birchwood", "Cedar", "Elm"])):
    party = Model.get("party.party")(name=" ".join(reversed(words)).strip())
    address, = party.addresses
    address.street, address.postal_code = f"Market Square {i + 1}", str(1010 + 10 * i)
    address.city, address.country = ["Graz", "Perth", "Bremen", "Porto"][i % 4], countries[i % 4]
    party.contact_mechanisms.new(type="email", value=f"office{i + 1}@example.com")
    party.save()
    parties.append(party)

for i in range(24):
    invoice = Model.get("account.invoice")(type="out")
    invoice.party, invoice.payment_term, invoice.reference = parties[i // 2], term, f"PO-{701 + i}"
    invoice.invoice_date = today.replace(day=1 + i // 2)
    for product, quantity in (products[i // 2], 2), (products[(i + 5) % 12], 1 + i % 3):
        line = invoice.lines.new()
        line.product, line.quantity, line.unit_price = product, quantity, product.list_price
    invoice.save()
    if i < 6:
        invoice.click("post")

# Or the first sign-in would open the wizard that configures a new database.
for item in Model.get("ir.module.config_wizard.item").find([]):
    item.state = "done"
    item.save()
admin = Model.get("res.user")(session.user)
while admin.actions:
    admin.actions.pop()
admin.login, admin.name = sys.argv[1], "Shop Tester"
admin.save()
