from django.db import models


class Named(models.Model):
    name = models.CharField(max_length=100)

    class Meta:
        abstract = True
        ordering = ["name"]

    def __str__(self):
        return self.name


class City(Named):
    class Meta(Named.Meta):
        verbose_name_plural = "cities"


class Tag(Named):
    pass


class Customer(Named):
    email = models.EmailField()
    city = models.ForeignKey(City, models.PROTECT, null=True, blank=True)
    active = models.BooleanField(default=True)
    newsletter = models.BooleanField(default=False)
    tags = models.ManyToManyField(Tag, blank=True)


class Phone(models.Model):
    customer = models.ForeignKey(Customer, models.CASCADE)
    kind = models.CharField(max_length=10, choices=[("home", "Home"), ("work", "Work"), ("mobile", "Mobile")])
    number = models.CharField(max_length=30)

    def __str__(self):
        return self.number


class Invoice(models.Model):
    reference = models.CharField(max_length=20)
    payer = models.CharField(max_length=100)
    net = models.DecimalField(max_digits=12, decimal_places=2)
    due = models.DateField()
    paid = models.BooleanField(default=True)

    def __str__(self):
        return self.reference


class Order(models.Model):
    reference = models.CharField(max_length=20, unique=True)
    buyer = models.CharField(max_length=100)

    def __str__(self):
        return self.reference


class OrderLine(models.Model):
    order = models.ForeignKey(Order, models.CASCADE)
    item = models.CharField(max_length=100)
    quantity = models.PositiveIntegerField()

    def __str__(self):
        return self.item
