from django.apps import AppConfig


class ProfilesConfig(AppConfig):
    name = "profiles"

    def ready(self) -> None:
        from games.coach.par import deal_proved
        from games.play.endings import game_ended, goal_met
        from games.play.guests import guest_signed_in
        from profiles.badges import keeping

        game_ended.connect(keeping.follow_result)
        goal_met.connect(keeping.follow_exercise)
        deal_proved.connect(keeping.follow_proof)
        guest_signed_in.connect(keeping.follow_guest)
