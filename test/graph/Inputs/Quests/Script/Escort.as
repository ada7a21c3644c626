struct FWatched
{
    TWeakObjectPtr<AFollower> Actor;
}

class UEscort : UQuest
{
    TArray<UBanter> Banter;
    FWatched Watched;
}

class UBanter {}
class AFollower : APawn {}
