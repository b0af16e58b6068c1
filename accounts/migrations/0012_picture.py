from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0011_notice_values"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="picture",
            field=models.CharField(
                blank=True,
                choices=[
                    ("cat", "Cat"),
                    ("dog", "Dog"),
                    ("owl", "Owl"),
                    ("robin", "Robin"),
                    ("butterfly", "Butterfly"),
                    ("rose", "Rose"),
                    ("sunflower", "Sunflower"),
                    ("teapot", "Teapot"),
                    ("wool", "Ball of wool"),
                    ("boat", "Sailing boat"),
                    ("lighthouse", "Lighthouse"),
                    ("engine", "Steam engine"),
                    ("balloon", "Balloon"),
                    ("queen", "Queen"),
                    ("king", "King"),
                ],
                db_default="",
                default="",
                max_length=16,
            ),
        ),
    ]
