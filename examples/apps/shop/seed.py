"""Creates the database. Usage: python3 -m shop.seed USER PASSWORD"""

import sys

import django
from django.core.management import call_command
from django.db import transaction


@transaction.atomic
def seed(user, password):
    # Models can be imported only after django.setup.
    from django.contrib.auth.models import User

    from .models import City, Customer, Tag

    User.objects.create_superuser(user, password=password)
    cities = [City.objects.create(name=name) for name in ["Lisbon", "Lima", "Oslo", "Osaka", "Zürich"]]
    tags = [Tag.objects.create(name=name) for name in ["Wholesale", "Retail", "Overdue", "Trial"]]
    for n in range(1, 68):
        customer = Customer.objects.create(
            name=f"Customer {n:02}",
            email=f"customer{n}@example.com",
            city=cities[n % 5] if n % 7 else None,
            active=n % 4 != 0,
            newsletter=n % 3 == 0,
        )
        customer.tags.add(tags[n % 4])
        customer.phone_set.create(kind="home", number=f"555-01{n:02}")


django.setup()
call_command("migrate", run_syncdb=True, verbosity=0)
seed(*sys.argv[1:])
